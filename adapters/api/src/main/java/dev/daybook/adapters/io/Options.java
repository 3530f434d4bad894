package dev.daybook.adapters.io;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Checks the options that a definition gives to a loader or a writer. */
public final class Options {
    private Options() {}

    /**
     * A fault for each option that is not known.
     *
     * @param owner what the options were given to, as messages call it
     */
    public static List<Fault> unknown(Map<String, String> options, List<String> known, String owner) {
        List<Fault> faults = new ArrayList<>();
        for (String name : options.keySet()) {
            if (!known.contains(name)) {
                faults.add(Fault.of(ErrorCode.INVALID_DEFINITION, owner + " has no option \"" + name + "\"")
                        .withHint(Suggestions.hint(name, known)));
            }
        }
        return faults;
    }

    /** Throws the faults of {@link #unknown}, if there are any. */
    public static void checkKnown(Map<String, String> options, List<String> known, String owner) {
        List<Fault> faults = unknown(options, known, owner);
        if (!faults.isEmpty()) {
            throw new DaybookException(faults);
        }
    }

    /** Which of the lower-case choices an option names, in any case; the first if the option is not given. */
    public static String choice(Map<String, String> options, String name, List<String> choices) {
        String given = options.getOrDefault(name, choices.get(0));
        String choice = given.toLowerCase(Locale.ROOT);
        if (!choices.contains(choice)) {
            throw invalid(name, given, Suggestions.hint(given, choices));
        }
        return choice;
    }

    /** The fault for an option's bad value. */
    public static DaybookException invalid(String name, String given, String hint) {
        return Fault.of(ErrorCode.INVALID_DEFINITION, "option " + name + " cannot be \"" + given + "\"")
                .withHint(hint)
                .toException();
    }
}
