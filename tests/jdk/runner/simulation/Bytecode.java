package simulation;

import java.nio.ByteBuffer;
import java.util.Set;
import java.util.function.IntFunction;

/** The instructions in a class file, changed in place. See chapters 4 and 6 of the JVM specification. */
final class Bytecode {
    private static final int IINC = 132, TABLESWITCH = 170, LOOKUPSWITCH = 171;
    private static final int INVOKEVIRTUAL = 182, INVOKESTATIC = 184, WIDE = 196;

    /** By opcode, 32 to a row: the length of the instruction, or 0 where it varies. */
    private static final String LENGTHS = "11111111111111112323322222111111"
            + "11111111111111111111112222211111"
            + "11111111111111111111111111111111"
            + "11111111111111111111111111111111"
            + "11113111111111111111111113333333"
            + "33333333320011111133333335532311"
            + "3311043355";

    private final ByteBuffer bytes;
    private final IntFunction<String> constantText;

    Bytecode(byte[] afterConstants, IntFunction<String> constantText) {
        this.bytes = ByteBuffer.wrap(afterConstants);
        this.constantText = constantText;
    }

    /** The receiver stays on the stack, and so becomes the first argument. */
    void makeCallsStatic(Set<Integer> methods) {
        skip(6); // flags, this class and its parent
        skip(2 * bytes.getChar()); // interfaces
        changeMembers(methods); // fields, which have no code
        changeMembers(methods);
    }

    private void changeMembers(Set<Integer> methods) {
        for (int members = bytes.getChar(); members > 0; members--) {
            skip(6); // flags, name and type
            for (int attributes = bytes.getChar(); attributes > 0; attributes--) {
                boolean isCode = constantText.apply(bytes.getChar()).equals("Code");
                int length = bytes.getInt();
                if (isCode) {
                    changeCode(bytes.position() + 8, bytes.getInt(bytes.position() + 4), methods);
                }
                skip(length);
            }
        }
    }

    private void changeCode(int start, int length, Set<Integer> methods) {
        for (int at = start; at < start + length; at = next(start, at)) {
            if (opcode(at) == INVOKEVIRTUAL && methods.contains((int) bytes.getChar(at + 1))) {
                bytes.put(at, (byte) INVOKESTATIC);
            }
        }
    }

    private int next(int start, int at) {
        int aligned = start + ((at - start) / 4 + 1) * 4;
        switch (opcode(at)) {
            case TABLESWITCH:
                return aligned + 12 + 4 * (bytes.getInt(aligned + 8) - bytes.getInt(aligned + 4) + 1);
            case LOOKUPSWITCH:
                return aligned + 8 + 8 * bytes.getInt(aligned + 4);
            case WIDE:
                return at + (opcode(at + 1) == IINC ? 6 : 4);
            default:
                return at + LENGTHS.charAt(opcode(at)) - '0';
        }
    }

    private int opcode(int at) {
        return Byte.toUnsignedInt(bytes.get(at));
    }

    private void skip(int count) {
        bytes.position(bytes.position() + count);
    }
}
