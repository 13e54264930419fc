// Just enough of Unity's and Godot's names for the manual's scripts to compile. That checks how
// those scripts use wayfield. They are never run, and nothing here tests the engines.

#pragma warning disable CA1707 // Godot's own names have underscores.

namespace UnityEngine
{
    public class MonoBehaviour { }

    public class Grid { }

    public class Transform
    {
        public Vector3 position { get; set; }
    }

    public readonly struct Vector3
    {
        public Vector3(float x, float y, float z) => _ = (x, y, z);
    }
}

namespace Godot
{
    public class Node2D
    {
        public Vector2 Position { get; set; }

        public T GetChild<T>(int index) where T : Node2D => (T)this;

        public virtual void _EnterTree() { }

        public virtual void _PhysicsProcess(double delta) { }

        public virtual void _ExitTree() { }
    }

    public readonly struct Vector2
    {
        public Vector2(float x, float y) => _ = (x, y);
    }
}
