package linkpred.learn;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import linkpred.run.BadInput;
import linkpred.run.Spelling;
import org.jspecify.annotations.Nullable;

/** A place in a JSON text that nobody vouches for. Each way of reading it checks it, and says where it is wrong. */
record Json(JsonElement element, String path) {
    private static final Pattern WHOLE = Pattern.compile("-?\\d{1,19}");

    BadInput wrong(String expected) {
        String found = element.isJsonPrimitive() || element.isJsonNull()
                ? Spelling.show(plain())
                : element.isJsonArray()
                        ? "a list of " + element.getAsJsonArray().size()
                        : "an object";
        return new BadInput(path + " must be " + expected + ", but is " + found + ".");
    }

    boolean has(String name) {
        return element.isJsonObject() && element.getAsJsonObject().has(name);
    }

    Json get(String name) {
        if (!has(name)) {
            throw wrong("an object with the field " + Spelling.show(name));
        }
        return new Json(element.getAsJsonObject().get(name), path + "." + name);
    }

    List<Json> items(int least, int most) {
        if (!(element instanceof JsonArray array) || array.size() < least || array.size() > most) {
            throw wrong("a list of " + (least == most ? "" : least + " to ") + most);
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

    boolean flag() {
        if (plain() instanceof Boolean flag) {
            return flag;
        }
        throw wrong("true or false");
    }

    double number(double least, double most) {
        if (plain() instanceof Number number && number.doubleValue() >= least && number.doubleValue() <= most) {
            return number.doubleValue();
        }
        throw wrong("a number from " + least + " to " + most);
    }

    /** Read as it was written, and not by way of a double, which would round it twice. */
    float single() {
        if (plain() instanceof Number && Float.isFinite(element.getAsFloat())) {
            return element.getAsFloat();
        }
        throw wrong("a number of 32 bits");
    }

    int whole(int least, int most) {
        if (plain() instanceof Long whole && whole >= least && whole <= most) {
            return whole.intValue();
        }
        throw wrong("a whole number from " + least + " to " + most);
    }

    /** An object of single values and lists of strings, as Cypher has them. */
    Map<String, @Nullable Object> map() {
        if (!element.isJsonObject()) {
            throw wrong("an object");
        }
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (String name : element.getAsJsonObject().keySet()) {
            Json value = get(name);
            if (value.element.isJsonObject()) {
                throw value.wrong("a single value or a list");
            }
            map.put(name, value.element.isJsonArray() ? value.texts() : value.plain());
        }
        return map;
    }

    List<String> texts() {
        return items(0, Integer.MAX_VALUE).stream().map(Json::text).toList();
    }

    /** A string, a flag, a long or a double; and null for anything else. */
    private @Nullable Object plain() {
        if (!(element instanceof JsonPrimitive primitive)) {
            return null;
        }
        if (!primitive.isNumber()) {
            return primitive.isBoolean() ? (Object) primitive.getAsBoolean() : primitive.getAsString();
        }
        String digits = primitive.getAsString();
        return WHOLE.matcher(digits).matches() && new BigInteger(digits).bitLength() < Long.SIZE
                ? (Object) Long.valueOf(digits)
                : (Object) primitive.getAsDouble();
    }
}
