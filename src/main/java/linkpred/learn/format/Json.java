package linkpred.learn.format;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import linkpred.run.BadInput;
import linkpred.run.Spelling;
import org.jspecify.annotations.Nullable;

/** A place in an untrusted JSON text. Each way of reading it checks it, and says where it is wrong. */
record Json(JsonElement element, String path) {
    private static final Pattern WHOLE = Pattern.compile("-?\\d{1,19}");

    private static final Gson GSON = new GsonBuilder()
            .setStrictness(Strictness.STRICT)
            .serializeNulls()
            .disableHtmlEscaping()
            .create();

    static Json parse(String text) {
        try {
            JsonElement element = GSON.fromJson(text, JsonElement.class);
            if (element == null) {
                throw new BadInput("It is empty.");
            }
            return new Json(element, "$");
        } catch (JsonParseException _) {
            throw new BadInput("It is cut short, or is no JSON.");
        }
    }

    static JsonElement tree(Object value) {
        return GSON.toJsonTree(value);
    }

    /** Takes a record's components in their order. */
    static String write(Object value) {
        return GSON.toJson(value);
    }

    BadInput wrong(String expected) {
        String found = switch (element) {
            case JsonArray array -> "a list of " + array.size();
            case JsonObject _ -> "an object";
            default -> Spelling.show(plain());
        };
        return new BadInput(path + " must be " + expected + ", but is " + found + ".");
    }

    JsonObject object() {
        if (element instanceof JsonObject object) {
            return object;
        }
        throw wrong("an object");
    }

    Set<String> fields() {
        return object().keySet();
    }

    Json get(String name) {
        if (element instanceof JsonObject object && object.has(name)) {
            return new Json(object.get(name), path + "." + name);
        }
        throw wrong("an object with the field " + Spelling.show(name));
    }

    boolean isNull() {
        return element.isJsonNull();
    }

    List<Json> items(int min, int max) {
        if (!(element instanceof JsonArray array) || array.size() < min || array.size() > max) {
            throw wrong("a list of " + (min == max ? "" : min + " to ") + max);
        }
        return IntStream.range(0, array.size())
                .mapToObj(i -> new Json(array.get(i), path + "[" + i + "]"))
                .toList();
    }

    String text() {
        if (plain() instanceof String text) {
            return text;
        }
        throw wrong("a string");
    }

    List<String> texts(int max) {
        return items(0, max).stream().map(Json::text).toList();
    }

    <E extends Enum<E>> E constant(Class<E> type) {
        List<E> constants = List.of(type.getEnumConstants());
        return constants.stream()
                .filter(constant -> constant.name().equals(plain()))
                .findAny()
                .orElseThrow(() -> wrong("one of " + constants));
    }

    boolean flag() {
        if (plain() instanceof Boolean flag) {
            return flag;
        }
        throw wrong("true or false");
    }

    double number(double min, double max) {
        if (plain() instanceof Number number && number.doubleValue() >= min && number.doubleValue() <= max) {
            return number.doubleValue();
        }
        throw wrong("a number from " + min + " to " + max);
    }

    /** Read as it was written, and not by way of a double, which would round it twice. */
    float float32() {
        if (plain() instanceof Number && Float.isFinite(element.getAsFloat())) {
            return element.getAsFloat();
        }
        throw wrong("a number of 32 bits");
    }

    int whole(int min, int max) {
        if (plain() instanceof Long whole && whole >= min && whole <= max) {
            return whole.intValue();
        }
        throw wrong("a whole number from " + min + " to " + max);
    }

    /** An object of single values and lists of strings, as Cypher has them. */
    Map<String, @Nullable Object> map() {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (String name : fields()) {
            Json value = get(name);
            map.put(
                    name,
                    switch (value.element) {
                        case JsonObject _ -> throw value.wrong("a single value or a list");
                        case JsonArray _ -> value.texts(Integer.MAX_VALUE);
                        default -> value.plain();
                    });
        }
        return map;
    }

    /** A string, a flag, a long or a double; and null for anything else. */
    private @Nullable Object plain() {
        return switch (element) {
            case JsonPrimitive flag when flag.isBoolean() -> flag.getAsBoolean();
            case JsonPrimitive text when text.isString() -> text.getAsString();
            case JsonPrimitive number when isLong(number.getAsString()) -> number.getAsLong();
            case JsonPrimitive number -> number.getAsDouble();
            default -> null;
        };
    }

    private static boolean isLong(String digits) {
        return WHOLE.matcher(digits).matches() && new BigInteger(digits).bitLength() < Long.SIZE;
    }
}
