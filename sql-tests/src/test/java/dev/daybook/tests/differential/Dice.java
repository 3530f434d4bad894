package dev.daybook.tests.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** The seeded choices behind one case. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    boolean percent(int chance) {
        return random.nextInt(100) < chance;
    }

    /** Both ends are included. */
    int between(int low, int high) {
        return random.nextInt(low, high + 1);
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Different choices in random order, as many as there are if that is fewer. */
    <T> List<T> several(List<T> choices, int low, int high) {
        List<T> left = new ArrayList<>(choices);
        List<T> picked = new ArrayList<>();
        for (int count = between(low, high); count > 0 && !left.isEmpty(); count--) {
            picked.add(left.remove(random.nextInt(left.size())));
        }
        return picked;
    }
}
