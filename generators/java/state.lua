-- The classes that hold a state, and serialise it as the numbers of kit/layout.lua. They are not
-- written field by field, since Java would drop a field that an edit renames, and refuse one that it retypes.
local kit = require "kit"

return kit.template [[
/** All that an agent remembers, as plain data. */
public static final class State implements java.io.Serializable {
    private static final long serialVersionUID = 1L;
    private static final java.io.ObjectStreamField[] serialPersistentFields = {};
@for slots
    ${comment}
    @if size: public double[] ${name} = new double[${size}];
    @if value: public ${type} ${name}${not zero and " = " .. value};
@end
    /** Tells this version of the behaviour from others, for a serialiser that copies fields. */
    public long _stamp = _Layout.STAMP;
    /** What another version saved, for the constructor of an agent to carry over. */
    private double[] _other;

    private void writeObject(java.io.ObjectOutputStream _out) throws java.io.IOException {
        double[] _saved = _Layout.slice(_Layout.ALL, 0, ${layout.size});
    @for layout.slots
        @if size: System.arraycopy(${name}, 0, _saved, ${address}, ${size});
        @if value: _saved[${address}] = ${name}${kind == "boolean" and " ? 1 : 0"};
    @end
        _out.defaultWriteObject();
        _out.writeObject(_other == null ? _saved : _other);
    }

    private void readObject(java.io.ObjectInputStream _in) throws java.io.IOException, ClassNotFoundException {
        java.io.ObjectInputStream.GetField _fields = _in.readFields();
        _stamp = _Layout.STAMP;
        if (_fields.getObjectStreamClass().getFields().length > 0) {
            _readFields(_fields);
            return;
        }
        double[] _saved = (double[]) _in.readObject();
        if (_saved[0] != _stamp) {
            _other = _saved;
            return;
        }
    @for layout.slots
        @if size: ${name} = _Layout.slice(_saved, ${address}, ${size});
        @if value: ${name} = ${kind == "integer" and "(int) "}_saved[${address}]${kind == "boolean" and " != 0"};
    @end
    }

    /** Reads what Boceto 1.0 saved. */
    private void _readFields(java.io.ObjectInputStream.GetField _fields) throws java.io.IOException, ClassNotFoundException {
        try {
    @for layout.slots
            @if added and value: ${name} = ${value};
            @if added and size: ${name} = new double[${size}];
            @if not added: ${name} = ${size and "(double[]) "}_fields.get("${name}", ${value or "null"});
    @end
        } catch (IllegalArgumentException _missing) {
            throw new java.io.InvalidObjectException(_Layout.MISFIT);
        }
        if (_fields.getObjectStreamClass().getFields().length != ${#layout.slots - #layout.added}) {
            throw new java.io.InvalidObjectException(_Layout.MISFIT);
        }
    }
}

/** Gives each place and each value of a saved state a key that is made of its names. */
private static final class _Layout {
    static final String MISFIT =
        "the saved state does not fit this behaviour (start a new agent, or load it into the code that saved it)";
    static final long STAMP = ${layout.stamp}L;
    static final double[] ALL = java.util.Arrays.stream(String.join(", ", new String[] {
        @for layout.lines: "${item}",
    }).split(", ")).mapToDouble(Double::parseDouble).toArray();

    static double[] slice(double[] numbers, int from, int count) {
        return java.util.Arrays.copyOfRange(numbers, from, from + count);
    }

    static double recall(double[] saved, double key, double index, double otherwise) {
        for (int i = 2; i < saved[1]; i += 2) {
            if (saved[i] == key && (otherwise = saved[(int) (saved[i + 1] + index)]) != 0) break;
        }
        return otherwise;
    }

    static int moved(double[] saved, double old) {
        for (int at = (int) old; at != 0; at = (int) saved[2 * at + 1]) {
            for (int place = 1; place <= ${#places}; place++) {
                if (ALL[2 * place] == saved[2 * at]) return place;
            }
        }
        return 0;
    }
}
]]
