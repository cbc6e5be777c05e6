-- The class BocetoLink: the game's end of the link, which docs/protocol.md describes.
local source = require "csharp.source"

local IMPORTS = [[
using System;
using System.Collections.Generic;
using System.IO;
using System.Net.Sockets;
using System.Text;]]

local CLASS = [==[
/// <summary>Lets Boceto watch and tune the agents of this game. C# cannot reload them.</summary>
public sealed class BocetoLink : IDisposable {
    /// <summary>The twin of every behaviour's class is one. Only the link calls its members.</summary>
    public interface IAgent {
        string LinkName { get; }
        double LinkStamp { get; }
        void LinkBegin(double id, double kind, double lastTick);
        double[] LinkTake();
        bool LinkObey(double[] command);
    }

    /// <summary>A line that never blocks. Send and Receive give a count of bytes, or -1 once it is lost.</summary>
    public interface ITransport {
        int Send(byte[] bytes, int count);
        int Receive(byte[] bytes);
        void Close();
    }

    public sealed class Options {
        public string name = "game", repository, address, file;
        /// <summary>Opens a line to a port of this machine, in place of a socket.</summary>
        public Func<int, ITransport> transport;
    }

    private enum Record : byte {
        Hello = 1, Kind, Agents, Key, Tick, Paused, Done,
        Welcome = 16, Watch, Break, Run, Set, Send, Tune, Swap, Reload, List,
    }

    private sealed class Seat {
        public IAgent agent;
        public string label;
        public double id, kind, stamp, ticks;
    }

    private const int Version = 1, Form = 2, Renewal = 0, PollsApart = 30, LongestName = 256;
    private const int MostBytes = 4 << 20, MostUnsent = 1 << 20, MostAgents = 65536, MostFollowed = 256;
    private const string Malformed = "the command is malformed, or names what the behaviour lacks";

    private readonly Options options;
    private readonly Dictionary<IAgent, Seat> byAgent = new Dictionary<IAgent, Seat>();
    private readonly SortedDictionary<double, Seat> seats = new SortedDictionary<double, Seat>();
    private readonly Dictionary<string, int> counts = new Dictionary<string, int>();
    private readonly Dictionary<string, int> kinds = new Dictionary<string, int>();
    private readonly List<Seat> followed = new List<Seat>();
    private readonly List<byte> heard = new List<byte>(), unsent = new List<byte>(), welcome = new List<byte>();
    private readonly byte[] chunk = new byte[65536];
    private ITransport line;
    private double lastId, steps;
    private int wait;
    private bool isListed, isPaused, isClosed;

    public BocetoLink(Options options = null) {
        this.options = options ?? new Options();
        Check(this.options.name);
        Restart(this.options.file == null ? null : new Recorder { file = File.Create(this.options.file) });
    }

    /// <summary>Lists an agent, by default as "Guard 1" and so on. Add it after it has become its variant.</summary>
    public T Add<T>(T agent, string label = null) where T : IAgent {
        if (byAgent.ContainsKey(agent) || seats.Count == MostAgents) {
            throw new ArgumentException("the agent is in the link already, or that has 65536 (add each once)");
        }
        if (label == null) {
            int count;
            counts.TryGetValue(agent.LinkName, out count);
            label = agent.LinkName + " " + (counts[agent.LinkName] = count + 1);
        }
        var seat = new Seat { agent = agent, label = Check(label), id = ++lastId };
        byAgent[agent] = seats[seat.id] = seat;
        isListed = false;
        return agent;
    }

    /// <summary>The agent's own action may call it, so one that is followed leaves at the next poll.</summary>
    public void Remove(IAgent agent) {
        if (!byAgent.ContainsKey(agent)) return;
        seats.Remove(byAgent[agent].id);
        byAgent.Remove(agent);
        isListed = false;
    }

    /// <summary>Follows an agent, for a link that writes a file.</summary>
    public void Watch(IAgent agent) {
        if (!byAgent.ContainsKey(agent) || line == null || welcome.Count > 0) {
            throw new ArgumentException("only an agent of an open link can be watched (add it, and write a file)");
        }
        Report();
        string refusal = Follow(byAgent[agent]);
        if (refusal != "") throw new InvalidOperationException(refusal);
    }

    /// <summary>Call it once a frame, while no agent ticks. It gives false while Boceto has paused the game.</summary>
    public bool Poll() {
        if (line == null && !Dial()) return true;
        if (welcome.Count == 0) Report();
        bool isSound = Hear();
        if (steps == 0 && !isPaused) Pause();
        if (steps > 0) steps--;
        if (!(isSound && Flush())) Restart(null);
        return !isPaused;
    }

    public void Close() {
        if (line != null && welcome.Count == 0) {
            Report();
            Flush();
        }
        Restart(null);
        isClosed = true;
    }

    void IDisposable.Dispose() => Close();

    /// <summary>Whether a text may be a label, or the game's name.</summary>
    public static bool IsName(string text) =>
        Encoding.UTF8.GetByteCount(text) <= LongestName && !Array.Exists(text.ToCharArray(), char.IsControl);

    private static string Check(string name) {
        if (IsName(name)) return name;
        throw new ArgumentException("a name or a label has at most 256 bytes, and no control character");
    }

    // Records

    private static void PutBytes(List<byte> bytes, long value, int size) {
        for (int i = 0; i < size; i++) bytes.Add((byte)(value >> 8 * i));
    }

    private static void Put(List<byte> bytes, double value) {
        bool isSmall = value < 65536 && value % 1 == 0 && 1 / value > 0;
        if (!isSmall || value >= 254) bytes.Add(isSmall ? (byte)254 : (byte)255);
        PutBytes(bytes, isSmall ? (long)value : BitConverter.DoubleToInt64Bits(value), !isSmall ? 8 : value < 254 ? 1 : 2);
    }

    private static int Open(List<byte> bytes, Record type) {
        PutBytes(bytes, (long)type, 4);
        return bytes.Count;
    }

    private static void End(List<byte> bytes, int start) {
        for (int i = 0; i < 3; i++) bytes[start - 3 + i] = (byte)(bytes.Count - start >> 8 * i);
    }

    private static void Write(List<byte> bytes, Record type, params object[] values) {
        int start = Open(bytes, type);
        foreach (object value in values) {
            byte[] text = value is string ? Encoding.UTF8.GetBytes((string)value) : null;
            Put(bytes, text?.Length ?? Convert.ToDouble(value));
            if (text != null) bytes.AddRange(text);
        }
        End(bytes, start);
    }

    private long Heard(int at, int size) => size == 0 ? 0 : heard[at] | Heard(at + 1, size - 1) << 8;

    // The numbers of a record, or none if the last is cut.
    private List<double> Numbers(int at, int end) {
        var numbers = new List<double>();
        for (int size; at < end; at += 1 + size) {
            size = heard[at] == 255 ? 8 : heard[at] == 254 ? 2 : 0;
            if (at + size >= end) return new List<double>();
            long bits = size == 0 ? heard[at] : Heard(at + 1, size);
            numbers.Add(size == 8 ? BitConverter.Int64BitsToDouble(bits) : bits);
        }
        return numbers;
    }

    // Telling Boceto

    private void Pause() {
        Write(unsent, Record.Paused, 0, 0);
        steps = 0;
        isPaused = true;
    }

    // Sends an agent's tape. While too much is waiting its ticks are dropped, and the next has a key.
    private void Drain(Seat seat) {
        double[] tape = seat.agent.LinkTake();
        bool isFull = unsent.Count > MostUnsent;
        for (int at = 0, end; at < tape.Length; at = end) {
            var type = (Record)tape[at];
            end = at + 2 + (int)tape[at + 1];
            seat.ticks = type == Record.Key ? tape[at + 4] : type == Record.Tick ? seat.ticks + 1 : seat.ticks;
            if (!isFull || type == Record.Paused && !isPaused) {
                int start = Open(unsent, type);
                for (int i = at + 2; i < end; i++) Put(unsent, tape[i]);
                End(unsent, start);
            }
            if (type != Record.Paused) continue;
            steps = 0;
            isPaused = true;
        }
        if (isFull) seat.agent.LinkBegin(seat.id, seat.kind, seat.ticks);
    }

    // Lists the agents, after any kind that is new. The tape of one whose kind has changed begins again.
    private void List() {
        var values = new List<object>();
        foreach (Seat seat in seats.Values) {
            string name = seat.agent.LinkName;
            seat.stamp = seat.agent.LinkStamp;
            if (!kinds.ContainsKey(name)) {
                kinds.Add(name, kinds.Count + 1);
                Write(unsent, Record.Kind, kinds[name], name, seat.stamp, Form, Renewal);
            }
            if (seat.kind != kinds[name] && followed.Contains(seat)) seat.agent.LinkBegin(seat.id, kinds[name], seat.ticks);
            seat.kind = kinds[name];
            values.AddRange(new object[] { seat.id, seat.kind, seat.label });
        }
        Write(unsent, Record.Agents, values.ToArray());
        isListed = true;
    }

    private void Report() {
        for (int i = followed.Count - 1; i >= 0; i--) {
            if (!seats.ContainsKey(followed[i].id)) Unfollow(followed[i]);
        }
        foreach (Seat seat in followed) {
            Drain(seat);
            isListed &= seat.stamp == seat.agent.LinkStamp;
        }
        if (isListed || unsent.Count > MostUnsent) return;
        List();
        Report();
    }

    private string Follow(Seat seat) {
        if (followed.Contains(seat)) return "";
        if (followed.Count == MostFollowed) return "at most 256 agents can be followed (stop following one)";
        followed.Add(seat);
        seat.agent.LinkBegin(seat.id, seat.kind, seat.ticks);
        return "";
    }

    // Ticks are not counted meanwhile, so one that is skipped stands for them as a gap.
    private string Unfollow(Seat seat) {
        if (!followed.Remove(seat)) return "";
        Drain(seat);
        seat.ticks++;
        seat.agent.LinkObey(new[] { (double)Record.Break });
        seat.agent.LinkBegin(0, 0, 0);
        return "";
    }

    // Commands. Each gets its numbers with the serial, and gives a refusal or "".

    private string Obey(Record type, List<double> numbers) {
        if (type == Record.Swap || type == Record.Reload) return "C# cannot take a new behaviour (build it again)";
        if (numbers.Count < (type == Record.List ? 1 : type == Record.Run || type == Record.Tune ? 2 : 3)) return Malformed;
        switch (type) {
            case Record.List:
                List();
                return "";
            case Record.Run:
                if (!(numbers[1] >= -1 && numbers[1] % 1 == 0)) return Malformed;
                steps = numbers[1];
                isPaused = false;
                if (steps == 0) Pause();
                return "";
            case Record.Tune:
                return Tune(numbers[1], Command(type, numbers, 2));
        }
        Seat seat;
        if (!seats.TryGetValue(numbers[1], out seat) || seat.kind == 0) return "the game has no such agent (list them again)";
        if (type == Record.Watch) return numbers[2] == 0 ? Unfollow(seat) : Follow(seat);
        if (numbers[2] != seat.kind) return "the agent's behaviour has changed (try again)";
        if (type == Record.Break && !followed.Contains(seat)) return "only a followed agent has breakpoints (follow it first)";
        if (seat.agent.LinkObey(Command(type, numbers, 3))) return "";
        return type == Record.Send ? "the agent has no room for it, or never looks for it (let it tick first)" : Malformed;
    }

    private static double[] Command(Record type, List<double> numbers, int skipped) {
        double[] command = numbers.GetRange(skipped - 1, numbers.Count - skipped + 1).ToArray();
        command[0] = (double)type;
        return command;
    }

    private string Tune(double kind, double[] command) {
        string refusal = "no agent runs that version of the behaviour (try again)";
        foreach (Seat seat in seats.Values) {
            if (seat.kind != kind || kind == 0) continue;
            if (!seat.agent.LinkObey(command)) return "there is no such constant, or the value is out of its range";
            refusal = "";
        }
        return refusal;
    }

    // The line

    private sealed class Line : ITransport {
        private readonly TcpClient client = new TcpClient { NoDelay = true };
        private readonly System.Threading.Tasks.Task connecting;

        public Line(int port) {
            connecting = client.ConnectAsync(System.Net.IPAddress.Loopback, port);
        }

        public int Send(byte[] bytes, int count) => Move(bytes, count, true);
        public int Receive(byte[] bytes) => Move(bytes, bytes.Length, false);
        public void Close() => client.Close();

        private int Move(byte[] bytes, int count, bool sends) {
            if (!connecting.IsCompleted || connecting.Exception != null) return connecting.IsCompleted ? -1 : 0;
            SocketError error;
            client.Client.Blocking = false;
            count = sends ? client.Client.Send(bytes, 0, count, SocketFlags.None, out error)
                : client.Client.Receive(bytes, 0, count, SocketFlags.None, out error);
            return error == SocketError.WouldBlock ? 0 : error == SocketError.Success && count > 0 ? count : -1;
        }
    }

    private sealed class Recorder : ITransport {
        public Stream file;

        public int Send(byte[] bytes, int count) {
            file.Write(bytes, 0, count);
            file.Flush();
            return count;
        }

        public int Receive(byte[] bytes) => 0;
        public void Close() => file.Dispose();
    }

    private string Address() {
        string address = options.address ?? Environment.GetEnvironmentVariable("BOCETO_LINK");
        try {
            var folder = new DirectoryInfo(options.repository ?? ".");
            for (; address == null && folder != null; folder = options.repository == null ? folder.Parent : null) {
                string path = Path.Combine(folder.FullName, ".boceto", "link");
                if (File.Exists(path)) address = File.ReadAllText(path);
            }
        } catch (Exception error) when (error is IOException || error is UnauthorizedAccessException) {
            return ""; // Boceto has just closed, or belongs to another user
        }
        return address ?? "";
    }

    private bool Dial() {
        wait = (wait + 1) % PollsApart;
        if (wait != 1 || isClosed || options.file != null) return false;
        string[] words = Address().Trim().Split(' ');
        ushort port;
        if (words.Length != 2 || words[1].Length != 32 || !ushort.TryParse(words[0], out port) || port == 0) return false;
        Restart(options.transport != null ? options.transport(port) : new Line(port), words[1]);
        return line != null;
    }

    // Begins or ends a connection. With no token there is no welcome to wait for.
    private void Restart(ITransport next, string token = "") {
        while (followed.Count > 0) Unfollow(followed[0]);
        foreach (Seat seat in seats.Values) seat.kind = seat.ticks = 0;
        line?.Close();
        line = next;
        foreach (var list in new System.Collections.IList[] { heard, unsent, welcome }) list.Clear();
        kinds.Clear();
        isListed = isPaused = false;
        steps = -1;
        unsent.AddRange(Encoding.ASCII.GetBytes("BOCL"));
        if (token != "") {
            welcome.AddRange(unsent);
            Write(welcome, Record.Welcome, Version, token.Substring(16), "");
        }
        Write(unsent, Record.Hello, Version, token.Substring(0, token.Length / 2), options.name, "C#");
    }

    // Each of these two gives false if the line is to be dropped.
    private bool Hear() {
        int count = line.Receive(chunk), at = 0;
        if (count <= 0) return count == 0;
        for (int i = 0; i < count; i++) heard.Add(chunk[i]);
        if (welcome.Count > 0) {
            if (heard.Count < welcome.Count) return true;
            for (; at < welcome.Count; at++) {
                if (heard[at] != welcome[at]) return false;
            }
            welcome.Clear();
            Report();
        }
        for (int end; at + 4 <= heard.Count; at = end) {
            var type = (Record)heard[at];
            end = at + 4 + (int)Heard(at + 1, 3);
            if (end - at - 4 > MostBytes) return false;
            if (end > heard.Count) break;
            if (type < Record.Watch || type > Record.List) continue;
            List<double> numbers = Numbers(at + 4, end);
            string refusal = Obey(type, numbers);
            Report();
            Write(unsent, Record.Done, numbers.Count > 0 ? numbers[0] : 0, refusal);
        }
        heard.RemoveRange(0, at);
        return true;
    }

    private bool Flush() {
        int count = unsent.Count == 0 ? 0 : line.Send(unsent.ToArray(), unsent.Count);
        if (count > 0) unsent.RemoveRange(0, count);
        return count >= 0 && unsent.Count <= 2 * MostBytes;
    }
}
]==]

---@param all kit.Shared
---@return table<string, string>
return function(all)
  return { ["BocetoLink.cs"] = source.file(CLASS, { options = all.options, preamble = IMPORTS }) }
end
