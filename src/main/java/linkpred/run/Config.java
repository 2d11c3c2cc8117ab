package linkpred.run;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The checked values of a call's keys. Two configs are equal if they give the same keys the same values. */
public final class Config {
    public static final Config EMPTY = new Config(Map.of(), Set.of(), Set.of());

    private final Map<String, Object> values;
    private final Set<String> nulls;
    private final Set<String> stars;

    private Config(Map<String, Object> values, Set<String> nulls, Set<String> stars) {
        this.values = values;
        this.nulls = nulls;
        this.stars = stars;
    }

    /** Checks every entry against the keys that the call takes. Names match in any letter case. */
    public static Config parse(Map<String, ? extends @Nullable Object> given, Collection<Key<?>> keys) {
        Map<String, Object> values = new HashMap<>();
        Set<String> nulls = new HashSet<>();
        Set<String> stars = new HashSet<>();
        Set<String> seen = new HashSet<>();
        given.forEach((name, value) -> {
            Key<?> key = named(name, keys);
            if (!seen.add(key.name())) {
                throw new BadInput("`" + key.name() + "` is given twice, in different letter case. Keep one.");
            }
            if (value == null) {
                nulls.add(key.name());
            } else if (meansDefault(value)) {
                stars.add(key.name());
            } else {
                values.put(key.name(), key.read(value));
            }
        });
        return new Config(values, nulls, stars);
    }

    /** Reads some keys ahead of the rest, where they decide which other keys the call takes. */
    public static Config peek(Map<String, ? extends @Nullable Object> given, Collection<Key<?>> keys) {
        Map<String, @Nullable Object> known = new HashMap<>(given);
        known.keySet()
                .removeIf(name -> keys.stream().noneMatch(key -> key.name().equalsIgnoreCase(name)));
        return parse(known, keys);
    }

    /** Reads one key ahead of the rest, where it decides which other keys the call takes. */
    public static <T> @Nullable T peek(Map<String, ? extends @Nullable Object> given, Key<T> key) {
        for (var entry : given.entrySet()) {
            Object value = entry.getValue();
            if (entry.getKey().equalsIgnoreCase(key.name()) && value != null && !meansDefault(value)) {
                return key.read(value);
            }
        }
        return null;
    }

    private static boolean meansDefault(Object value) {
        return value.equals("*") || (value instanceof List<?> list && list.size() == 1 && "*".equals(list.getFirst()));
    }

    private static Key<?> named(String name, Collection<Key<?>> keys) {
        for (Key<?> key : keys) {
            if (key.name().equalsIgnoreCase(name)) {
                return key;
            }
        }
        List<String> names = keys.stream().map(Key::name).sorted().toList();
        String pointer = GdsKeyHints.pointerFrom(name);
        throw new BadInput("Unknown key " + Spelling.show(name) + "."
                + (pointer == null ? Spelling.suggest(name, names) : " " + pointer)
                + " This call takes: " + String.join(", ", names) + ".");
    }

    /** The key's value or its default. A key with neither is required. */
    public <T> T get(Key<T> key) {
        T value = find(key);
        if (value == null) {
            throw new BadInput("`" + key.name() + "` is required. " + key.description());
        }
        return value;
    }

    public <T> T getOr(Key<T> key, T otherwise) {
        T value = find(key);
        return value == null ? otherwise : value;
    }

    /** The key's value, its constant default, or null. */
    @SuppressWarnings("unchecked") // A value is stored under the name of the key that read it.
    public <T> @Nullable T find(Key<T> key) {
        Object value = values.get(key.name());
        return value == null ? key.fallback() : (T) value;
    }

    /** Whether the call gave this key a value. */
    public boolean has(Key<?> key) {
        return values.containsKey(key.name());
    }

    /** Whether the call gave this key as null, which for most keys is the same as leaving it out. */
    public boolean isNull(Key<?> key) {
        return nulls.contains(key.name());
    }

    /** Whether the call gave this key as '*', which stands for its default and reads as "all". */
    public boolean isStar(Key<?> key) {
        return stars.contains(key.name());
    }

    public <T> Config with(Key<T> key, T value) {
        Map<String, Object> more = new HashMap<>(values);
        more.put(key.name(), value);
        return new Config(more, nulls, stars);
    }

    public Config only(Collection<Key<?>> keys) {
        return new Config(given(keys), Set.of(), Set.of());
    }

    /** What the call gave for these keys, by name. */
    public Map<String, Object> given(Collection<Key<?>> keys) {
        Map<String, Object> given = new LinkedHashMap<>();
        for (Key<?> key : keys) {
            Object value = values.get(key.name());
            if (value != null) {
                given.put(key.name(), value);
            }
        }
        return given;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Config config && values.equals(config.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }
}
