package linkpred.contract;

/** A row of an answer, with its nodes as places in the multigraph. */
public record Prediction(int node1, int node2, double score) {}
