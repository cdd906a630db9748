package scan

const ChunkSize = chunkSize
