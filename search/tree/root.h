#pragma once

#include "search/evaluator.h"
#include "search/question.h"

namespace fafnir {

/// Gives the tree the question's root, with its penalties, and reads deeper there than elsewhere.
/// What the tree holds must be of the same position, and is reused unless it would mislead.
void prepare_root(Tree& tree, const Question& question, Evaluator& evaluator);

}  // namespace fafnir
