-- The class that holds a state. A serialiser drops a field that an edit has renamed, so what the
-- behaviour writes also goes to `_memory`, which has the numbers of kit/layout.lua.
local Saved = require "kit.lower.saved"
local kit = require "kit"

local CLASS = kit.template [[
/// <summary>The variables, and all else that a saved game needs.</summary>
[System.Serializable]
public sealed class Data {
@for slots
    ${comment}
    public ${type} ${name}${not (zero and value) and " = " .. initial(item)};
@end
    /// <summary>The same values, with keys that code for an edited behaviour finds them by.</summary>
    public double[] _memory;
    /// <summary>For each field that may be newer than that: a hash of its name, and its address.</summary>
    public double[] _fields;

@for layout.slots
    @if value
    internal ${type} ${name}_ { get { return ${name}; } set { this.${name} = value; _memory[${address}] = value${kind == "boolean" and " ? 1 : 0"}; } }
    @end
@end

    private static readonly double[] _Layout = {
        @for layout.lines: ${item},
    };

    internal void _Clear() {
        @for slots: ${name} = ${initial(item)};
    }

    internal void _Name() {
        _memory = new double[${layout.size}];
        _Layout.CopyTo(_memory, 0);
        _fields = new double[] { ${join(direct, "$hash, $address")} };
        @for layout.slots: ${value and name .. "_ = " .. name .. ";"}
    }

    // What another version of the behaviour saved, if one did.
    internal double[] _Other() {
        if (_memory == null || _memory.Length == 0 || _memory[0] == _Layout[0]) return null;
        var _saved = (double[])_memory.Clone();
        @for direct: _Put(_saved, ${hash}, ${name}${kind == "boolean" and " ? 1 : 0"});
        return _saved;
    }

    private void _Put(double[] saved, double field, params double[] values) {
        int index = System.Array.IndexOf(_fields, field);
        if (index >= 0) values?.CopyTo(saved, (int)_fields[index + 1]);
    }

    internal static double _Recall(double[] saved, double key, double index, double otherwise) {
        for (int i = 2; i < saved[1]; i += 2) {
            if (saved[i] == key && (otherwise = saved[(int)(saved[i + 1] + index)]) != 0) break;
        }
        return otherwise;
    }

    internal static int _Moved(double[] saved, double old) {
        for (int at = (int)old; at != 0; at = (int)saved[2 * at + 1]) {
            for (int place = 1; place <= ${#places}; place++) {
                if (_Layout[2 * place] == saved[2 * at]) return place;
            }
        }
        return 0;
    }
}
]]

---@param slot kit.Declared
---@return string
local function initial(slot)
  return slot.value or slot.size and ("new double[%d]"):format(slot.size) or ("new %s()"):format(slot.type)
end

---@param unit kit.Unit
---@return string
return function(unit)
  local direct = {} -- what is written without going through a property
  for _, slot in ipairs(unit.slots) do
    if slot.address and (slot.public or slot.size) then
      local hash = Saved.shorten(Saved.mix(0, slot.name))
      direct[#direct + 1] = { name = slot.name, kind = slot.kind, address = slot.address, hash = hash }
    end
  end
  return CLASS(unit, { initial = initial, direct = direct })
end
