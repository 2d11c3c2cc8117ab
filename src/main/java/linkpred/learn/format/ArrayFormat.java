package linkpred.learn.format;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import linkpred.run.BadInput;

/**
 * An array of numbers as it is written. Millions of them as a JSON list would take twice the text, and an object each to
 * parse.
 *
 * @param float32 little-endian IEEE 754, in base64
 */
record ArrayFormat(int length, String float32) {
    static ArrayFormat of(float[] numbers) {
        ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * numbers.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(numbers);
        return new ArrayFormat(numbers.length, Base64.getEncoder().encodeToString(bytes.array()));
    }

    static float[] read(Json json) {
        byte[] bytes = decode(json.get("float32"));
        if ((long) Float.BYTES * json.get("length").whole(0, Integer.MAX_VALUE) != bytes.length) {
            throw json.get("length").wrong("a quarter of the array's " + bytes.length + " bytes");
        }
        float[] numbers = new float[bytes.length / Float.BYTES];
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(numbers);
        for (int i = 0; i < numbers.length; i++) {
            if (!Float.isFinite(numbers[i])) {
                throw new BadInput(json.path() + " must hold finite numbers, but has " + numbers[i] + " at " + i + ".");
            }
        }
        return numbers;
    }

    private static byte[] decode(Json json) {
        try {
            return Base64.getDecoder().decode(json.text());
        } catch (IllegalArgumentException _) {
            throw new BadInput(json.path() + " must be base64.");
        }
    }
}
