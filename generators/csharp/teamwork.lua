-- The class that shares a team's blackboard and delivers its mail.
local kit = require "kit"
local source = require "csharp.source"

local CLASS = kit.template [[
/// <summary>Shares a team's blackboard and delivers its mail.</summary>
public sealed class Teamwork {
    /// <summary>Every behaviour's class is one. Only Deliver calls its method.</summary>
    public interface IMember {
        bool Exchange(int step, double[] board, double member);
    }

    @for deliver.offsets: private const ${type} ${name} = ${value};

    private readonly double[] scratch = new double[${board}];
    private readonly IMember[] members;

    /// <summary>The members are numbered from 1 in this order. A null is an empty place.</summary>
    public Teamwork(params IMember[] members) {
        this.members = new IMember[members.Length];
        members.CopyTo(this.members, 0);
    }

    /// <summary>Fills a place, or empties it.</summary>
    public void Set(int number, IMember member) {
        members[number - 1] = member;
    }

    /// <summary>Call it between ticks.</summary>
    public void Deliver() {
        System.Array.Clear(scratch, 0, scratch.Length);
        ${deliver.body}
    }
}
]]

---@param all kit.Shared
---@return table<string, string> files none, unless the game has messages or team variables
return function(all)
  return {
    ["Teamwork.cs"] = all.board and source.file(CLASS(all), { options = all.options, preamble = "" }) or nil,
  }
end
