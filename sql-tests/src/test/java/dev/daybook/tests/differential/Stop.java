package dev.daybook.tests.differential;

/** Ends the reference's run early. */
final class Stop extends RuntimeException {
    private final Expected.Ending ending;

    Stop(Expected.Ending ending) {
        this.ending = ending;
    }

    Expected.Ending ending() {
        return ending;
    }
}
