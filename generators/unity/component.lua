-- A behaviour's component. It is its agent's game, by explicit members that call the user's with vectors.
local kit = require "kit"
local package = require "unity.package"
local reserved = require "unity.names"
local source = require "csharp.source"

local IMPORTS = kit.template [[
using UnityEngine;
@if options.link
#if ${linked}
using Brain = ${prefix}${link.twin};
#else
using Brain = ${prefix}${unit};
#endif
@else
using Brain = ${prefix}${unit};
@end
]]

local CLASS = kit.template [[
${comment}
public abstract class ${class} : AgentBase, Brain.IGame, ISerializationCallbackReceiver {
    @for symbols: public const ${type} ${name} = Brain.${name};
@if variants[1]
    public enum Variants { ${join(choices, "$name = $value")} }

    public Variants variant = Variants.${choices[1].name};
@end
@for settings
    ${attributes(item)}
    public ${type_of(item)} ${name} = ${joined(item, "", "value")};
@end

    // A scene stores every field. These say what the behaviour had then, and so which were changed.
    @for settings: [SerializeField, HideInInspector] private ${type_of(item)} __${name} = ${joined(item, "", "value")};

    // The agent, and the constants as it last got them from here.
    [System.NonSerialized] private Brain __Agent;
    @for settings: [System.NonSerialized] private ${type_of(item)} _${name} = ${joined(item, "", "value")};

    public Brain Agent => __Agent ?? (__Agent = new Brain(this));
@for variables

    ${comment}
    public ${type_of(item)} ${name} {
        get { return ${joined(item, "Agent.State.")}; }
        set { ${stored(item, "Agent.State.", "value")} }
    }
@end
@for events

    ${entry.comment}
    public ${entry.type} ${name}(${declared(arguments)}) => Agent.${entry.name}(${split(arguments)});
@end
@for unheard

    /// <summary>Does nothing, since the behaviour does not listen for this.</summary>
    public bool ${name}(${declared(arguments)}) => false;
@end
@for calls
    @if not repeats

    ${comment}
    @if kind == "halt"
    protected virtual void ${callee}(${declared(arguments, outputs)}) { }
    @else
    protected abstract ${width > 1 and "Vector" .. width or type} ${callee}(${declared(arguments, outputs)});
    @end
    @end
@end
@if log

    public virtual void Log(string line) => Debug.Log(line, this);
@end

    void ISerializationCallbackReceiver.OnBeforeSerialize() { }

    void ISerializationCallbackReceiver.OnAfterDeserialize() {
@for settings
        if (this.${name} == __${name}) this.${name} = ${joined(item, "", "value")};
        __${name} = ${joined(item, "", "value")};
@end
    }

    internal sealed override object OnJoin(bool isNew) {
        if (!isNew) Agent.Start();
        @for variants: if (isNew && variant == Variants.${choices[index + 1].name}) Agent.${entry.name}();
        return Agent;
    }

    internal sealed override void OnTick(bool runs, double milliseconds) {
@for settings
        if (this.${name} != _${name}) {
            _${name} = this.${name};
            ${taken(item)}
        }
@end
        if (runs) Agent.Tick(milliseconds);
    }

    internal sealed override void OnLeave() => Agent.Stop();
@for calls

    @if record
    ${type} Brain.IGame.${name}(${(parameters:gsub("(%S+ %S+)$", "Brain.%1"))}) {
        @for outputs: var _${name} = ${joined(item, record.name .. ".")};
        ${returns and "int __result = "}${callee}(${passed(item)});
        @for outputs: ${stored(item, record.name .. ".", "_" .. name)}
        @if returns: return __result;
    }
    @else
    ${type} Brain.IGame.${name}(${parameters}) => ${callee}(${passed(item)})${axis};
    @end
@end
}
]]

---What the template calls.
local spell = {}

function spell.type_of(whole)
  return whole.width > 1 and "Vector" .. whole.width or whole.lanes[1].type
end

---A whole value, from its lanes.
function spell.joined(whole, prefix, field)
  local lanes = {}
  for i, lane in ipairs(whole.lanes) do
    lanes[i] = (whole.width > 1 and "(float)" or "") .. prefix .. lane[field or "name"]
  end
  return lanes[2] and ("new Vector%d(%s)"):format(#lanes, table.concat(lanes, ", ")) or lanes[1]
end

function spell.stored(whole, prefix, value)
  local statements = {}
  for i, lane in ipairs(whole.lanes) do
    statements[i] = ("%s%s = %s%s;"):format(prefix, lane.name, value, lane.axis)
  end
  return table.concat(statements, " ")
end

spell.split = kit.surface.split

function spell.declared(arguments, outputs)
  local list = {}
  for _, whole in ipairs(arguments) do
    list[#list + 1] = ("%s %s"):format(spell.type_of(whole), whole.name)
  end
  for _, whole in ipairs(outputs or {}) do
    list[#list + 1] = ("ref %s %s"):format(spell.type_of(whole), whole.name)
  end
  return table.concat(list, ", ")
end

function spell.passed(call)
  local values = {}
  for _, whole in ipairs(call.arguments) do
    values[#values + 1] = spell.joined(whole, "")
  end
  for _, whole in ipairs(call.outputs) do
    values[#values + 1] = "ref _" .. whole.name
  end
  return table.concat(values, ", ")
end

function spell.attributes(setting)
  local list = { setting.description and ("Tooltip(%s)"):format(source.string(setting.description)) }
  local low, high = setting.width == 1 and setting.min, setting.max
  if low and math.abs(low) < 1e38 then
    list[#list + 1] = high and high < 1e38 and ("Range(%.9gf, %.9gf)"):format(low, high)
      or ("Min(%.9gf)"):format(low)
  end
  return list[1] and ("[%s]"):format(table.concat(list, ", ")) or ""
end

function spell.taken(setting)
  local lines = {}
  for i, lane in ipairs(setting.lanes) do
    local value = "_" .. setting.name .. lane.axis
    lines[i] = lane.setter and ('Expect(Agent.%s(%s), "%s");'):format(lane.setter, value, setting.name)
      or ("Agent.State.%s = %s;"):format(lane.name, value)
  end
  return table.concat(lines, "\n")
end

---Unity saves an enum as its number. So each comes from its name, and a new variant moves no other.
---@param surface kit.Surface
---@return { name: string, value: integer }[]
local function choices_of(surface)
  local name = kit.identifiers.scope(source.KEYWORDS, true)(kit.identifiers.pascal)
  local choices, used = { { name = name { name = surface.title }, value = 0 } }, { [0] = true }
  for i, variant in ipairs(surface.variants) do
    local value = 0
    for k = 1, #variant.title do
      value = (value * 257 + variant.title:byte(k)) % 0x7FFFFFFF
    end
    while used[value] do
      value = (value + 1) % 0x7FFFFFFF
    end
    choices[i + 1], used[value] = { name = name { name = variant.title }, value = value }, true
  end
  return choices
end

---@param unit kit.Unit
---@param job kit.Job
---@return string name, string text
return function(unit, job)
  local name, namespace = unit.name:gsub("Behaviour([_%d]*)$", "Agent%1"), job.options.namespace
  local styles = kit.identifiers
  local surface = kit.surface.of(
    unit,
    job,
    { reserved = reserved .. " " .. name, method = styles.pascal, field = styles.camel }
  )
  local class = CLASS({ class = name, choices = choices_of(surface) }, surface, spell, unit)
  local imports =
    IMPORTS(unit, { prefix = namespace ~= "" and namespace .. "." or "", linked = package.LINKED })
  return name, source.file(class, { options = job.options, preamble = imports:sub(1, -2) })
end
