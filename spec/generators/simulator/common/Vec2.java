package EDU.gatech.cc.is.util;

/** A stand-in for the simulator's vector. */
public class Vec2 {
    public double x, y, r, t;

    public Vec2() { this(1, 0); }
    public Vec2(double x, double y) { cartesian(x, y); }
    public Vec2(Vec2 other) { this(other.x, other.y); }

    public void add(Vec2 other) { cartesian(x + other.x, y + other.y); }
    public void sub(Vec2 other) { cartesian(x - other.x, y - other.y); }
    public void setx(double value) { cartesian(value, y); }
    public void sety(double value) { cartesian(x, value); }
    public void setr(double value) { polar(value, t); }
    public void sett(double value) { polar(r, value - Math.floor(value / (2 * Math.PI)) * 2 * Math.PI); }
    public void rotate(double angle) { sett(t + angle); }
    public void normalize(double length) { setr(length); }
    public double dot(Vec2 other) { return x * other.x + y * other.y; }
    public double angle(Vec2 other) { return Math.acos(dot(other) / (r * other.r)); }
    public double distance(Vec2 other) { return Math.hypot(x - other.x, y - other.y); }

    private void cartesian(double newX, double newY) {
        x = newX;
        y = newY;
        r = Math.hypot(x, y);
        t = Math.atan2(y, x);
    }

    private void polar(double length, double angle) {
        r = length;
        t = angle;
        x = r * Math.cos(t);
        y = r * Math.sin(t);
    }
}
