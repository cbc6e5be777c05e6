// A game for the link's specs, like ../game.c, on the package for Guard, Civilian and Boss and the stand-in for Unity.
// It prints "ready". It ends when its standard input does, or after two minutes.
using System;
using Behaviours;
using UnityEngine;

// What a person senses. Each goes through the same two seconds, five frames after the one before.
class Body {
    public int number;

    public int Phase => (Yard.frame + 5 * number) % 120;
    public Vector2 Here => new Vector2(Phase / 8f, number);
    public int Walk => Phase % 30 == 29 ? AgentBase.SUCCESS : AgentBase.RUNNING;
}

class Guard : GuardAgent {
    public readonly Body body = new Body();

    protected override Vector2 Here() => body.Here;
    protected override double Health() => 100;
    protected override double Target() => 1;
    protected override bool Sees(double who) => body.Phase >= 100;
    protected override Vector2 Position(double who) => new Vector2(20, body.number);
    protected override Vector2 Beat(double leg) => new Vector2(4 * (float)leg, body.number);
    protected override int Walk(bool first, Vector2 to, double speed) => body.Walk;
    protected override int Face(bool first, Vector2 to) => NONE;
    protected override int LookAround(bool first) => NONE;
    protected override int Attack(bool first, double who, double damage) => NONE;

    protected override void Update() {
        if (Time.deltaTime > 0 && body.Phase == 40) SendNoise(new Vector2(6, body.number));
        base.Update();
    }
}

class Civilian : CivilianAgent {
    public readonly Body body = new Body();

    protected override Vector2 Here() => body.Here;
    protected override double Target() => 1;
    protected override bool Sees(double who) => body.Phase >= 100;
    protected override Vector2 Position(double who) => new Vector2(20, body.number);
    protected override Vector2 Beat(double leg) => new Vector2(4 * (float)leg, body.number);
    protected override Vector2 Kitchen() => new Vector2(12, 0);
    protected override int LookAround(bool first) => NONE;
    protected override int Walk(bool first, Vector2 to, double speed) => body.Walk;
}

class Boss : BossAgent {
    public readonly Body body = new Body();

    protected override Vector2 Here() => body.Here;
    protected override double Health() => 100;
    protected override double Target() => 1;
    protected override bool Sees(double who) => body.Phase >= 100;
    protected override Vector2 Position(double who) => new Vector2(20, body.number);
    protected override Vector2 Beat(double leg) => new Vector2(4 * (float)leg, body.number);
    protected override int Walk(bool first, Vector2 to, double speed) => body.Walk;
    protected override int Face(bool first, Vector2 to) => NONE;
    protected override int Attack(bool first, double who, double damage) => NONE;
}

class Yard : MonoBehaviour {
    public static int frame;

    void Update() {
        if (Time.deltaTime > 0) frame++;
    }

    static T Spawn<T>(string kind, int number) where T : AgentBase, new() {
        T person = new GameObject($"{kind} {number + 1}").AddComponent<T>();
        person.team = number.ToString();
        return person;
    }

    static void Main() {
        new GameObject("Yard").AddComponent<Yard>();
        for (int number = 0; number < 25; number++) {
            Spawn<Guard>("Guard", number).body.number = number;
            Guard elite = Spawn<Guard>("Elite", number);
            elite.variant = GuardAgent.Variants.Elite;
            elite.body.number = number;
            Spawn<Civilian>("Civilian", number).body.number = number;
            Spawn<Boss>("Boss", number).body.number = number;
        }
        Console.WriteLine("ready");
        var input = System.Threading.Tasks.Task.Run(() => Console.In.ReadToEnd());
        for (int drawn = 0; drawn < 120 * 60 && !input.Wait(16); drawn++) Player.Frame(0.016f);
    }
}
