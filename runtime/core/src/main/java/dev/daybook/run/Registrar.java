package dev.daybook.run;

import dev.daybook.catalog.DatasetVersion;
import dev.daybook.catalog.Registration;
import java.nio.file.Path;
import java.util.Optional;

/** Takes the slices that a run writes. */
interface Registrar {
    /** Keeps nothing. */
    Registrar NONE = new Registrar() {
        @Override
        public Optional<Path> fileOf(Registration planned) {
            return Optional.empty();
        }

        @Override
        public Optional<DatasetVersion> register(Registration registration, OwnedCopy file) {
            return Optional.empty();
        }
    };

    /** Where a slice's rows are written, if anywhere. */
    Optional<Path> fileOf(Registration planned);

    /** Throws if nothing at all may be published. */
    default void beforePublishing() {}

    /** Puts the file in place. Returns the new version, unless making one is put off. */
    Optional<DatasetVersion> register(Registration registration, OwnedCopy file);
}
