package dev.daybook.jdbc.user;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSortedSet;
import dev.daybook.jdbc.meta.Caller;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.type.Values;
import dev.daybook.sql.Access;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Someone who may connect to the server.
 *
 * @param datasets the registered datasets whose latest versions are granted; an admin needs none
 */
public record User(String name, PasswordHash password, boolean admin, List<String> datasets) {
    /** BASIC authentication has no way to send a colon in a name. */
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.@-]{0,127}");

    public User {
        checkName(name);
        requireNonNull(password);
        datasets = ImmutableSortedSet.copyOf(datasets).asList();
    }

    static void checkName(String name) {
        if (!NAME.matcher(name).matches()) {
            throw Fault.of(ErrorCode.INVALID_CALL, "a user cannot be named " + Values.quote(name))
                    .withHint("Use letters, digits and _ . @ -")
                    .toException();
        }
    }

    Caller asCaller() {
        return new Caller(name, password.salt(), new Access(admin, Set.copyOf(datasets)));
    }

    public User withPassword(PasswordHash newPassword) {
        return new User(name, newPassword, admin, datasets);
    }

    public User withGrants(boolean isAdmin, List<String> granted) {
        return new User(name, password, isAdmin, granted);
    }
}
