-- The class that shares a team's blackboard and delivers its mail.
local kit = require "kit"
local source = require "java.source"
local team = require "kit.lower.team"

local TEXT = [[
/** Shares a team's blackboard and delivers its mail. The members may run different behaviours. */
public final class Teamwork {
    /** Every behaviour's class is one. Only deliver calls these methods. */
    public interface Member {
        void offer(double[] board);
        void adopt(double[] board);
        boolean post(double[] board, double member);
        void accept(double[] board, double member);
    }

    private final double[] board = new double[%d];
    private final Member[] members;

    /** The members are numbered from 1 in this order. A null is an empty place. */
    public Teamwork(Member... members) {
        this.members = members.clone();
    }

    /** Fills a place, or empties it. */
    public void set(int number, Member member) {
        members[number - 1] = member;
    }

    /** Call it between ticks. */
    public void deliver() {
        java.util.Arrays.fill(board, 0.0);
        for (Member member : members) {
            if (member != null) {
                member.offer(board);
            }
        }
        for (Member member : members) {
            if (member != null) {
                member.adopt(board);
            }
        }
        for (int from = 0; from < members.length; from++) {
            while (members[from] != null && members[from].post(board, from + 1)) {
                for (int to = 0; to < members.length; to++) {
                    if (members[to] != null) {
                        members[to].accept(board, to + 1);
                    }
                }
            }
        }
    }
}]]

---Adds its file, if the game has messages or team variables.
---@param job kit.Job
---@param files table<string, string>
---@return boolean added
return function(job, files)
  local size = team.board_size(job.model)
  if size then
    local out = kit.printer.new()
    source.heading(out, job.options.package, "")
    out:text(TEXT:format(size))
    source.add(files, job.options.package, "Teamwork", out)
  end
  return size ~= nil
end
