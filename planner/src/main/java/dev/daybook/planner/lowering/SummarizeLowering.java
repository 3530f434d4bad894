package dev.daybook.planner.lowering;

import dev.daybook.planner.definition.Header;
import dev.daybook.planner.definition.Summarize;
import dev.daybook.planner.error.ErrorCode;
import org.jspecify.annotations.Nullable;

/** Adds a summary row for each group of the selected rows. */
final class SummarizeLowering {
    private final Session session;
    private final String inputDataset;
    private @Nullable Header detailsKeptBy;

    SummarizeLowering(Session session, String inputDataset) {
        this.session = session;
        this.inputDataset = inputDataset;
    }

    /** The rows are used twice, so they must be shared. */
    Rows lower(Summarize summarize, Rows rows) {
        Header header = summarize.header();
        refuseDoubleCounting(summarize);
        OperationWindows.Selection selection = OperationWindows.select(header, summarize.selector(), rows, session);
        SourceRows groups = GroupingLowering.lower(
                summarize.aggregation(), selection.selected(), "the working dataset", header, session);
        Rows details = summarize.keepDetails()
                ? rows
                : DeleteLowering.deleteWhere(selection.condition(), header, selection.rows(), session);
        return groups.appendTo(details, groups.businessColumns(), inputDataset, header, session);
    }

    private void refuseDoubleCounting(Summarize summarize) {
        if (detailsKeptBy != null && summarize.selector() == null) {
            int earlier = detailsKeptBy.number();
            session.checks()
                    .add(summarize
                            .header()
                            .site()
                            .fault(
                                    ErrorCode.INVALID_DEFINITION,
                                    "has no selector, so it would count both the summary rows of operation " + earlier
                                            + " and the rows that they summarise")
                            .withHint("Add a selector, such as \"_operation_seq <> " + earlier
                                    + "\", or set \"keep_details: false\" on operation " + earlier + "."));
        }
        if (summarize.keepDetails()) {
            detailsKeptBy = summarize.header();
        }
    }
}
