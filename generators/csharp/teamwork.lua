-- The class that shares a team's blackboard and delivers its mail.
local kit = require "kit"
local source = require "csharp.source"

local CLASS = kit.template [[
/// <summary>Shares a team's blackboard and delivers its mail.</summary>
public sealed class Teamwork {
    /// <summary>Every behaviour's class is one. Only Deliver calls these methods.</summary>
    public interface IMember {
        void Offer(double[] board);
        void Adopt(double[] board);
        bool Post(double[] board, double member);
        void Accept(double[] board, double member);
    }

    private readonly double[] board = new double[${board}];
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
        System.Array.Clear(board, 0, board.Length);
        foreach (IMember member in members) {
            member?.Offer(board);
        }
        foreach (IMember member in members) {
            member?.Adopt(board);
        }
        for (int from = 0; from < members.Length; from++) {
            while (members[from] != null && members[from].Post(board, from + 1)) {
                for (int to = 0; to < members.Length; to++) {
                    members[to]?.Accept(board, to + 1);
                }
            }
        }
    }
}
]]

---@param all kit.Shared
---@return table<string, string> files none, unless the game has messages or team variables
return function(all)
  return { ["Teamwork.cs"] = all.board and source.file(CLASS(all), all) or nil }
end
