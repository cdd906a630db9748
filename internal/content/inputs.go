package content

import (
	"slices"
	"strings"
)

// Inputs returns the names of the second round's features, in order. The first
// round's are the start of them. Rename a feature when its meaning changes, so
// that an older model is refused.
func Inputs() []string {
	return slices.Concat(
		firstInputs(),
		named("first", "chance threshold over_threshold page_words page_share share_before words_after in_core "+
			"from_run_start to_run_end section original"),
		named("first.within1 first.within3 first.within10", "before after"),
		named("first", "around"),
		named("first.parent first.grandparent first.great_grandparent first.large first.branch",
			"by_words by_blocks page_share"),
		named("first.path_peers first.class_peers", "by_words page_share"),
		named("first", "item series list box topic topic_share kept_before kept_after heading"),
	)
}

func firstInputs() []string {
	return slices.Concat(
		named("text", "words linked said capitals numbers commas stops prices ending bold pieces level in_title "+
			"in_summary in_data pictured copies from_original original_hidden echoed just_echoed"),
		named("markup", "path path_and_said near lowest highest depth in_core"),
		named("in", "main article nav aside header footer form list table code quote figure button link paragraph "+
			"bold local_link hidden unspoken nested_article label"),
		named("path_peers class_peers", "blocks mean_words page_share linked"),
		named("series", "items rank page_share mean_words mean_prices price_share linked item_share"),
		named("place", "words_before blocks_before words_after"),
		named("title", "blocks_from words_from shared_words depth_below"),
		named("parent grandparent great_grandparent large branch",
			"blocks mean_words linked prose prose_share page_share headings prices elements near"),
		named("before2 before1 after1 after2", "words linked said path_change"),
		named("called", "menu footer aside filter carousel related comments dialog"),
		named("parent grandparent", "image control"),
		named("list", "rank main rows row page_share best_share best_main"),
		named("section", "said path lowest highest depth lowest_passed blocks from_opener"),
		named("section", strings.Join(subjectNames[:], " ")),
		named("passed", strings.Join(subjectNames[:closingSubjects], " ")),
		named("heading", "said level blocks_from words_from"),
		named("page", "prose_words prose prices hidden in_main in_article in_core"),
		named("page", strings.Join(pageKinds[:], " ")),
	)
}

// named gives each of the groups each of the features.
func named(groups, features string) (names []string) {
	for group := range strings.FieldsSeq(groups) {
		for feature := range strings.FieldsSeq(features) {
			names = append(names, group+"."+feature)
		}
	}
	return names
}
