-- The class that holds a state, and is serialised as the numbers of `save`. It is not written field by
-- field, since Java would drop a field that an edit renames, and refuse one that it retypes.
local kit = require "kit"

return kit.template [[
/** All that an agent remembers. */
public static final class State implements java.io.Serializable {
    private static final long serialVersionUID = 1L;
    private static final java.io.ObjectStreamField[] serialPersistentFields = {};
    private static final String MISFIT = "the saved state does not fit this behaviour "
        + "(start a new agent, or load it into the code that saved it)";

    @for commented slots if public or not scratch: public ${declared(item)};
    /** What another version of the behaviour saved, for an agent's constructor to carry over. */
    private double[] _other;
    /** What was read, with its fields' first values, which deserialising leaves out. */
    private State _resolved;

    private void writeObject(java.io.ObjectOutputStream out) throws java.io.IOException {
        out.defaultWriteObject();
        out.writeObject(_other != null ? _other : new ${name}(${owner and "null, "}null, this).save());
    }

    private void readObject(java.io.ObjectInputStream in)
            throws java.io.IOException, ClassNotFoundException {
        ${name} agent = new ${name}(${owner and "null, "}null);
        _resolved = agent.state;
        java.io.ObjectInputStream.GetField fields = in.readFields();
        if (fields.getObjectStreamClass().getFields().length > 0) {
            ${layout.former and "if (!readFormer(fields, agent)) "}throw new java.io.InvalidObjectException(MISFIT);
            @if layout.former: return;
        }
        double[] numbers = (double[]) in.readObject();
        if (numbers.length > 0 && numbers[0] != ${layout.table}[0]) {
            _resolved._other = numbers;
        } else if (!agent.load(numbers)) {
            throw new java.io.InvalidObjectException(MISFIT);
        }
    }

    private Object readResolve() {
        return _resolved;
    }
@if layout.former

    /** Loads the fields that Boceto 1.0 saved. Returns whether they fit. */
    private static boolean readFormer(java.io.ObjectInputStream.GetField fields, ${name} agent)
            throws java.io.IOException, ClassNotFoundException {
        double[] numbers = agent.save();
        int count = fields.getObjectStreamClass().getFields().length;
        String[] layout = { // each field's name, its address among the numbers, and its size
            @for layout.former if address: "${name} ${address} ${size or 1}",
        };
        for (String row : layout) {
            String[] words = row.split(" ");
            double[] values = numbersOf(fields, words[0]);
            if (values.length != Integer.parseInt(words[2])) return false;
            System.arraycopy(values, 0, numbers, Integer.parseInt(words[1]), values.length);
        }
        return count == layout.length && agent.loadFormer(numbers);
    }

    private static double[] numbersOf(java.io.ObjectInputStream.GetField fields, String name)
            throws java.io.IOException, ClassNotFoundException {
        java.io.ObjectStreamField field = fields.getObjectStreamClass().getField(name);
        if (field == null) return new double[0];
        if (field.getType() == int.class) return new double[] {fields.get(name, 0)};
        if (field.getType() == double.class) return new double[] {fields.get(name, 0.0)};
        if (field.getType() == boolean.class) return new double[] {fields.get(name, false) ? 1 : 0};
        return (double[]) fields.get(name, null);
    }
@end
}
]]
