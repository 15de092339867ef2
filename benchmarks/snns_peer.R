# Times SNNS's own kernel: Rscript snns_peer.R NET PAT TINY_NET TINY_PAT RULE EPOCHS PARAMETER...
# Prints the CPU seconds per epoch, less what R takes to ask for an epoch of a tiny network.
suppressMessages(library(RSNNS))
arguments <- commandArgs(TRUE)
parameters <- c(as.numeric(arguments[-(1:6)]), rep(0, 5))[1:5]

per_epoch <- function(net, patterns, rule, epochs) {
  snns <- SnnsRObjectFactory()
  stopifnot(snns$loadNet(net)$err == 0, snns$setLearnFunc(rule)$err == 0)
  snns$setCurrPatSet(snns$loadNewPatterns(patterns)$number)
  snns$DefTrainSubPat()
  snns$shufflePatterns(rule != "JE_BP")
  stopifnot(snns$learnAllPatterns(parameters)[[1]] == 0)
  kernel <- snns@variables$snnsCLibPointer
  learn <- getNativeSymbolInfo("SnnsCLib__learnAllPatterns", "RSNNS")
  system.time(for (epoch in 1:epochs) .Call(learn, kernel, parameters))[["user.self"]] / epochs
}

whole <- per_epoch(arguments[1], arguments[2], arguments[5], as.integer(arguments[6]))
cat(whole - per_epoch(arguments[3], arguments[4], "Std_Backpropagation", 50000), "\n")
