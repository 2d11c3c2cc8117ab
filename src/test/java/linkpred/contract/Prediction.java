package linkpred.contract;

/** A row of an answer, with its nodes as places in the multigraph. */
record Prediction(int node1, int node2, double score) {}
