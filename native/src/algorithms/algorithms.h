// The algorithms of cilica.h, which describes them.
#pragma once

#include "algorithms/job.h"

namespace cilica::algorithms {

void reduce(const Job& job, const cilica_fold_descriptor& given);
void scan(const Job& job, const cilica_fold_descriptor& given);
/// The result has a buffer even if it is empty.
Array select(const Job& job, const cilica_select_descriptor& given);
void sort(const Job& job, const cilica_sort_descriptor& given);
void histogram(const Job& job, const cilica_histogram_descriptor& given);
void fill_random(const Job& job, const cilica_random_descriptor& given);

}  // namespace cilica::algorithms
