"""Asks a large model what words and phrases mean."""

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from .export import Array

TEACHER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
BATCH = 256


def embed(texts: list[str]) -> Array:
    tokenizer = AutoTokenizer.from_pretrained(TEACHER)
    model = AutoModel.from_pretrained(TEACHER, dtype=torch.bfloat16).eval()
    cuts = tokenizer(texts, truncation=True, max_length=16)["input_ids"]
    lengths = np.array([len(cut) for cut in cuts])
    vectors = np.zeros((len(texts), model.config.hidden_size), np.float32)
    with torch.inference_mode():
        for length in np.unique(lengths):
            alike = np.flatnonzero(lengths == length)
            for batch in np.array_split(alike, len(alike) // BATCH + 1):
                states = model(torch.tensor([cuts[i] for i in batch])).last_hidden_state
                vectors[batch] = states.float().mean(1).numpy()
    return vectors
