package dev.daybook.tests.differential;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The rows into which an allocation splits each selected row. */
final class ReferenceAllocation {
    private final Step.Allocate allocate;
    private final ReferenceLookup driver;
    private final Evaluator evaluator;

    ReferenceAllocation(Step.Allocate allocate, ReferenceRows sources) {
        this.allocate = allocate;
        this.driver = new ReferenceLookup(allocate.to(), sources);
        this.evaluator = sources.evaluator();
    }

    /** Empty if the row cannot be split. */
    List<Row> parts(Row row) {
        List<Evaluator.Bindings> matches = driver.all(row::get);
        List<BigDecimal> weights = new ArrayList<>();
        for (Evaluator.Bindings match : matches) {
            Object weight = evaluator.compute(allocate.weight(), match);
            if (weight instanceof Failure) {
                throw new Stop(Expected.Ending.UNDECIDED);
            }
            weights.add(weight instanceof BigDecimal number ? number : BigDecimal.ONE.negate());
        }
        if (weights.stream().anyMatch(weight -> weight.signum() < 0)
                || weights.stream().allMatch(weight -> weight.signum() == 0)) {
            evaluator.fail("BAD_DATA");
            return List.of();
        }
        List<Row> parts = new ArrayList<>();
        for (Evaluator.Bindings match : matches) {
            Row part = new Row().setAll(row);
            allocate.assignments().forEach(each -> part.set(each.field().name(), evaluator.assign(each, match)));
            parts.add(part);
        }
        for (Field amount : allocate.amounts()) {
            if (row.get(amount.name()) instanceof BigDecimal whole) {
                Iterator<BigDecimal> shares = Shares.split(whole, weights).iterator();
                parts.forEach(part -> part.set(amount.name(), shares.next()));
            }
        }
        return parts;
    }
}
