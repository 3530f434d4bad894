package dev.daybook.engine.flow;

import dev.daybook.adapters.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.util.ImmutableBitSet;

/** Hands the rows of a shared tree to each of its readers. One reader's failure does not reach the others. */
final class FanOut implements Operator {
    private final List<String> names;
    private final List<Reader> readers = new ArrayList<>();

    private record Reader(int tree, List<Integer> columns, Operator operator) {}

    FanOut(List<String> names) {
        this.names = names;
    }

    void add(int tree, List<String> wanted, Operator operator) {
        readers.add(new Reader(tree, wanted.stream().map(names::indexOf).toList(), operator));
    }

    @Override
    public Receiver open(Worker worker) {
        return new Receiver() {
            @Override
            public ImmutableBitSet announce(StoredRows rows) {
                ImmutableBitSet.Builder unneeded =
                        ImmutableBitSet.builder().addAll(rows.chunks().keySet());
                for (Reader reader : readers) {
                    worker.within(
                            reader.tree(),
                            () -> unneeded.intersect(
                                    rows.passTo(worker.receiver(reader.operator()), reader.columns())));
                }
                return unneeded.build();
            }

            @Override
            public void accept(Batch batch) {
                for (Reader reader : readers) {
                    worker.within(
                            reader.tree(),
                            () -> worker.receiver(reader.operator()).accept(batch.pick(reader.columns())));
                }
            }
        };
    }
}
