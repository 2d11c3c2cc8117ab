package linkpred.learn;

import it.unimi.dsi.fastutil.HashCommon;

/** Random numbers that depend on a seed and a key alone, and so not on threads or on the order of the draws. */
final class HashRandom {
    private HashRandom() {}

    static long mix(long seed, long key) {
        return HashCommon.murmurHash3(HashCommon.murmurHash3(seed + 1) + key);
    }

    /** From 0 to 1. */
    static double uniform(long seed, long key) {
        return (mix(seed, key) >>> 11) * 0x1p-53;
    }
}
