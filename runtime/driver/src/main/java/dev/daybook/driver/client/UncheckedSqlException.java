package dev.daybook.driver.client;

import java.sql.SQLException;

/** Carries an {@link SQLException} through Avatica's interfaces, which cannot declare one. */
public final class UncheckedSqlException extends RuntimeException {
    private final SQLException checked;

    public UncheckedSqlException(SQLException checked) {
        super(checked.getMessage(), checked);
        this.checked = checked;
    }

    public SQLException checked() {
        return checked;
    }
}
