package linkpred.bench;

import java.util.List;

/** The jobs of one table. In docs/performance.md it follows the comment {@code <!-- table: NAME -->}. */
interface Suite {
    String name();

    List<Job> jobs();

    default Stopwatch stopwatch() {
        return Stopwatch.USUAL;
    }

    /** Markdown, from the rows of its jobs. */
    default String table(List<Row> rows) {
        return Report.table(rows);
    }
}
