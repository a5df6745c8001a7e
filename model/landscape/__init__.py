"""The loss as a function of the weights: a plane to look at, the runs' paths, and the loss all over it."""
