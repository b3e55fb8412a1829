# Rscript c50.R FOLDER REPEATS: fits C5.0 rules to FOLDER/training.csv and answers FOLDER/test.csv.
library(C50)
arguments <- commandArgs(trailingOnly = TRUE)
setwd(arguments[1])
training <- read.csv("training.csv", na.strings = "")
rows <- rbind(training, read.csv("test.csv", na.strings = ""))
rows[] <- lapply(rows, function(column) if (is.character(column)) factor(column) else column)
is_training <- seq_len(nrow(rows)) <= nrow(training)
# C5.0 stops at a column with only one value, or none.
inputs <- setdiff(names(Filter(function(column) length(unique(na.omit(column))) > 1, rows)), "class")
x <- rows[is_training, inputs]
y <- rows$class[is_training]

invisible(C5.0(head(x, 50), head(y, 50), rules = TRUE))  # the first call loads code
seconds <- numeric()
for (run in seq_len(as.integer(arguments[2]))) {
  seconds[run] <- sum(system.time(model <- C5.0(x, y, rules = TRUE))[c("user.self", "sys.self")])
}

sizes <- regmatches(model$rules, gregexpr('(?<=conds=")[0-9]+', model$rules, perl = TRUE))[[1]]
test <- rows[!is_training, inputs]
write.csv(row.names = FALSE, file = "answers.csv", data.frame(
  prediction = predict(model, test),
  confidence = apply(predict(model, test, type = "prob"), 1, max),
  conditions = sum(as.integer(sizes)),
  seconds = median(seconds)
))
