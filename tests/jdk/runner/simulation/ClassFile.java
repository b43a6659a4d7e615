package simulation;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A class file whose constants can be changed. The format is chapter 4 of the JVM specification. */
final class ClassFile {
    private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, METHOD = 10, NAME_AND_TYPE = 12;

    /** By tag: the bytes in a constant, for all but UTF8. */
    private static final int[] CONSTANT_SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private static final class Constant {
        int tag;
        String text;
        byte[] bytes = {};

        int reference(int which) {
            return ByteBuffer.wrap(bytes).getChar(2 * which);
        }
    }

    private final long magicAndVersion;
    private final List<Constant> constants = new ArrayList<>();
    private final byte[] afterConstants;

    ClassFile(byte[] bytes) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        magicAndVersion = in.readLong();
        constants.add(new Constant()); // They are numbered from 1.
        for (int count = in.readUnsignedShort(); constants.size() < count; ) {
            Constant constant = new Constant();
            constant.tag = in.readByte();
            constant.text = constant.tag == UTF8 ? in.readUTF() : null;
            constant.bytes = new byte[CONSTANT_SIZES[constant.tag]];
            in.readFully(constant.bytes);
            constants.add(constant);
            if (constant.tag == LONG || constant.tag == DOUBLE) {
                constants.add(new Constant()); // These take two numbers.
            }
        }
        afterConstants = new byte[in.available()];
        in.readFully(afterConstants);
    }

    void rename(Pattern from, String to) {
        for (Constant constant : constants) {
            if (constant.tag == UTF8) {
                constant.text = from.matcher(constant.text).replaceAll(to);
            }
        }
    }

    /** Sends calls that match, as "owner.name", to the target's static methods of the same names. */
    void redirect(Pattern staticCalls, Pattern instanceCalls, Class<?> target) {
        Set<Integer> nowStatic = new HashSet<>();
        int owner = add(CLASS, addText(target.getName().replace('.', '/')));
        for (int index = 1; index < owner; index++) {
            Constant method = constants.get(index);
            if (method.tag != METHOD) {
                continue;
            }
            Constant signature = constants.get(method.reference(1));
            String call = textOf(constants.get(method.reference(0)), 0) + "." + textOf(signature, 0);
            if (staticCalls.matcher(call).matches()) {
                method.bytes = references(owner, method.reference(1));
            } else if (instanceCalls.matcher(call).matches()) {
                int type = addText(textOf(signature, 1).replace("(", "(Ljava/lang/Object;"));
                method.bytes = references(owner, add(NAME_AND_TYPE, signature.reference(0), type));
                nowStatic.add(index);
            }
        }
        new Bytecode(afterConstants, index -> constants.get(index).text).makeCallsStatic(nowStatic);
    }

    byte[] toBytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeLong(magicAndVersion);
        out.writeShort(constants.size());
        for (Constant constant : constants) {
            if (constant.tag != 0) {
                out.writeByte(constant.tag);
                out.write(constant.bytes);
            }
            if (constant.tag == UTF8) {
                out.writeUTF(constant.text);
            }
        }
        out.write(afterConstants);
        return bytes.toByteArray();
    }

    private String textOf(Constant constant, int which) {
        return constants.get(constant.reference(which)).text;
    }

    private int addText(String text) {
        int index = add(UTF8);
        constants.get(index).text = text;
        return index;
    }

    private int add(int tag, int... indexes) {
        Constant constant = new Constant();
        constant.tag = tag;
        constant.bytes = references(indexes);
        constants.add(constant);
        return constants.size() - 1;
    }

    private static byte[] references(int... indexes) {
        ByteBuffer bytes = ByteBuffer.allocate(2 * indexes.length);
        for (int index : indexes) {
            bytes.putChar((char) index);
        }
        return bytes.array();
    }
}
