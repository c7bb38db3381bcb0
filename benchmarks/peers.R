# Time one forest in R. Arguments: folder, peer, samples, features, responses, trees, features a node, threads.
arguments <- commandArgs(trailingOnly = TRUE)
folder <- arguments[1]
peer <- arguments[2]
sizes <- as.list(setNames(as.integer(arguments[3:8]), c("n", "p", "r", "trees", "mtry", "threads")))

read_matrix <- function(name, columns) {
  path <- file.path(folder, name)
  values <- matrix(readBin(path, "double", file.size(path) / 4, size = 4), ncol = columns)
  colnames(values) <- paste0(name, seq_len(columns))
  values
}
x <- read_matrix("x", sizes$p)
y <- read_matrix("y", sizes$r)
train <- x[seq_len(sizes$n), ]
new <- x[-seq_len(sizes$n), ]
rm(x)

# Both peers count a sample once for each bootstrap draw. 8 draws are about 5 distinct samples,
# which is the leaf size of scikit-learn and chemocast, so the trees are of one size.
if (peer == "ranger") {
  library(ranger)
  run <- function() {
    model <- ranger(x = train, y = y[, 1], num.trees = sizes$trees, mtry = sizes$mtry, min.bucket = 8,
                    min.node.size = 15, num.threads = sizes$threads, oob.error = FALSE, verbose = FALSE, seed = 1)
    predict(model, new, num.threads = sizes$threads)$predictions
  }
} else {
  suppressMessages(library(randomForestSRC))
  options(rf.cores = sizes$threads, mc.cores = 1)
  frame <- data.frame(y, train)
  new <- data.frame(new)
  formula <- if (sizes$r == 1) y1 ~ . else Multivar(y1, y2) ~ .
  run <- function() {
    model <- rfsrc(formula, frame, ntree = sizes$trees, mtry = sizes$mtry, nodesize = 8, samptype = "swr",
                   splitrule = if (sizes$r == 1) "mse" else "mahalanobis", perf.type = "none", seed = -1)
    get.mv.predicted(predict(model, new), oob = FALSE)
  }
}

seconds <- c()
while (length(seconds) < 5 && sum(seconds) < 10) {
  seconds <- c(seconds, system.time(predicted <- run(), gcFirst = FALSE)[["elapsed"]])
}
writeBin(c(median(seconds), as.vector(predicted)), file.path(folder, "result"))
