-- The class that holds a state. A serialiser drops a field that an edit has renamed, so all but the
-- variables are kept in one array, where `save` would put them: see kit/unit/layout.lua.
local kit = require "kit"

local M = {}

M.class = kit.template [[
/// <summary>The variables, and all else that a saved game needs.</summary>
[System.Serializable]
public sealed class Data {
    @for commented slots if public: public ${declared(item)};
    /// <summary>All else, with keys that code for an edited behaviour finds it by.</summary>
    public double[] _numbers;
    /// <summary>The names of the variables, and their addresses among the numbers.</summary>
    public string[] _variables;
    public int[] _addresses;
@if layout.former

    // Only a state that Boceto 1.0 saved has values in these.
    @for layout.former if address and not public: public ${declared(item, true)};
@end

    @for commented layout.fields if not public
    @if size
    [System.NonSerialized] internal Slice ${property(name)};
    @else
    internal ${type} ${property(name)} {
        get { return ${kind == "integer" and "(" .. type .. ")"}_numbers[${address}]${kind == "boolean" and " != 0"}; }
        set { _numbers[${address}] = ${kind == "integer" and sort and "(int)"}value${kind == "boolean" and " ? 1 : 0"}; }
    }
    @end
    @end

    internal void _Attach(double[] numbers) {
        _numbers = numbers;
        @wrap: _variables = new string[] { ${join(variables, '"$name"')} };
        @wrap: _addresses = new int[] { ${join(variables, "$address")} };
        @for layout.fields if size: ${property(name)} = new Slice(numbers, ${address});
    }

    internal void _Take(Data other) {
        _Attach(other._numbers);
        @for slots if public: this.${name} = other.${name};
    }
}
@if has_arrays

/// <summary>An array that lies among the numbers of a state.</summary>
internal struct Slice {
    private readonly double[] numbers;
    private readonly int start;

    public Slice(double[] numbers, int start) {
        this.numbers = numbers;
        this.start = start;
    }

    public double this[int index] {
        get { return numbers[start + index]; }
        set { numbers[start + index] = value; }
    }
}
@end
]]

M.loading = kit.template [[
private void Create() {
    state._Attach(new double[${layout.size}]);
    ${layout.table}.CopyTo(state._numbers, 0);
    ${create.body}
}

/// <summary>Loads what a serialiser has filled in. Returns whether it fits.</summary>
private bool LoadData(Data saved) {
    if (saved._numbers == null || saved._numbers.Length == 0) {
        double[] fresh = Save();
@for layout.former or variables
        @if address and size: if (saved.${name}?.Length != ${size}) return false;
        @if address and size: saved.${name}.CopyTo(fresh, ${address});
        @if address and not size: fresh[${address}] = saved.${name}${kind == "boolean" and " ? 1 : 0"};
@end
        return Load${layout.former and "Former"}(fresh);
    }
    var numbers = (double[])saved._numbers.Clone();
    if (saved._variables == null || saved._variables.Length != saved._addresses?.Length) return false;
@if variables[1]
    for (int i = 0; i < saved._variables.Length; i++) {
        int address = saved._addresses[i];
        if (address < 0 || address >= numbers.Length) return false;
        switch (saved._variables[i]) {
            @for variables: case "${name}": numbers[address] = saved.${name}${kind == "boolean" and " ? 1 : 0"}; break;
        }
    }
@end
    return Load(numbers);
}
]]

return M
