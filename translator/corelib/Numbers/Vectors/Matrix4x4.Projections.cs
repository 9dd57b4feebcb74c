namespace System.Numerics;

// A hand of 1 is left-handed, and looks along +Z. A hand of -1 is right-handed.
public partial struct Matrix4x4
{
    public static Matrix4x4 CreateOrthographic(float width, float height, float near, float far) =>
        Orthographic(new(2 / width, 2 / height), default, near, far, -1);

    public static Matrix4x4 CreateOrthographicLeftHanded(float width, float height, float near, float far) =>
        Orthographic(new(2 / width, 2 / height), default, near, far, 1);

    public static Matrix4x4 CreateOrthographicOffCenter(
        float left, float right, float bottom, float top, float near, float far) =>
        OrthographicOffCenter(new(left, bottom), new(right, top), near, far, -1);

    public static Matrix4x4 CreateOrthographicOffCenterLeftHanded(
        float left, float right, float bottom, float top, float near, float far) =>
        OrthographicOffCenter(new(left, bottom), new(right, top), near, far, 1);

    public static Matrix4x4 CreatePerspective(float width, float height, float near, float far) =>
        Perspective(new Vector2(near + near) / new Vector2(width, height), default, near, far, -1);

    public static Matrix4x4 CreatePerspectiveLeftHanded(float width, float height, float near, float far) =>
        Perspective(new Vector2(near + near) / new Vector2(width, height), default, near, far, 1);

    public static Matrix4x4 CreatePerspectiveFieldOfView(float angle, float aspect, float near, float far) =>
        Perspective(ScaleOfView(angle, aspect), default, near, far, -1);

    public static Matrix4x4 CreatePerspectiveFieldOfViewLeftHanded(float angle, float aspect, float near, float far) =>
        Perspective(ScaleOfView(angle, aspect), default, near, far, 1);

    public static Matrix4x4 CreatePerspectiveOffCenter(
        float left, float right, float bottom, float top, float near, float far) =>
        PerspectiveOffCenter(new(left, bottom), new(right, top), near, far, -1);

    public static Matrix4x4 CreatePerspectiveOffCenterLeftHanded(
        float left, float right, float bottom, float top, float near, float far) =>
        PerspectiveOffCenter(new(left, bottom), new(right, top), near, far, 1);

    /// <summary>Axes are trusted in .NET's order. One that has collapsed is rebuilt from the others.</summary>
    public static bool Decompose(Matrix4x4 m, out Vector3 scale, out Quaternion rotation, out Vector3 translation)
    {
        const float Tiny = 0.0001f;
        translation = m.Translation;
        Vector3 size = new(m.X.AsVector3().Length(), m.Y.AsVector3().Length(), m.Z.AsVector3().Length());
        bool xy = size.X < size.Y, yz = size.Y < size.Z, xz = size.X < size.Z;
        int a = xy & yz ? 2 : xy | xz ? 1 : 0, b = xy ? (yz ? 1 : xz ? 0 : 2) : xz | yz ? 2 : 1, c = 3 - a - b;

        Vector3 first = Vector3.Normalize((size[a] < Tiny ? Identity : m)[a].AsVector3());
        Vector3 along = Vector3.Abs(first);
        int least = along.X < along.Y ? (along.X < along.Z ? 0 : 2) : (along.Y < along.Z ? 1 : 2);
        Vector3 second = Vector3.Normalize(
            size[b] < Tiny ? Vector3.Cross(first, Identity[least].AsVector3()) : m[b].AsVector3());
        Vector3 third = Vector3.Normalize(size[c] < Tiny ? Vector3.Cross(first, second) : m[c].AsVector3());

        Matrix4x4 axes = Identity;
        (axes[a], axes[b], axes[c]) = (new(first, 0), new(second, 0), new(third, 0));
        float determinant = axes.GetDeterminant();
        // Parallel axes give NaN. .NET reads its sign, which is negative on x86-64 and positive on ARM and on GPUs.
        if (Cilica.Corelib.Real<float>.IsNegative(determinant) | Cilica.Corelib.Real<float>.IsNaN(determinant))
            (size[a], axes[a], determinant) = (-size[a], new(-first, 0), -determinant);
        bool isSheared = (determinant - 1) * (determinant - 1) > Tiny;
        scale = size;
        rotation = isSheared ? Quaternion.Identity : Quaternion.CreateFromRotationMatrix(axes);
        return !isSheared;
    }

    static Matrix4x4 Orthographic(Vector2 scale, Vector2 shift, float near, float far, int hand)
    {
        float range = 1 / (hand > 0 ? far - near : near - far);
        return CreateScale(scale.X, scale.Y, range) with { Translation = new(shift, -hand * range * near) };
    }

    static Matrix4x4 OrthographicOffCenter(Vector2 low, Vector2 high, float near, float far, int hand)
    {
        Vector2 inverse = Vector2.One / (high - low);
        return Orthographic(inverse + inverse, -(low + high) * inverse, near, far, hand);
    }

    static Matrix4x4 Perspective(Vector2 scale, Vector2 shift, float near, float far, int hand)
    {
        if (near <= 0 | far <= 0 | near >= far)
            throw new ArgumentOutOfRangeException(nameof(near), "The near plane must lie between 0 and the far one.");
        float range = far == 1f / 0f ? hand : far / (hand > 0 ? far - near : near - far);
        return new() { M11 = scale.X, M22 = scale.Y, Z = new(shift, range, hand), M43 = -hand * range * near };
    }

    static Matrix4x4 PerspectiveOffCenter(Vector2 low, Vector2 high, float near, float far, int hand)
    {
        Vector2 inverse = Vector2.One / (high - low);
        return Perspective(inverse * (near + near), (low + high) * -hand * inverse, near, far, hand);
    }

    static Vector2 ScaleOfView(float angle, float aspect)
    {
        if (angle <= 0 | angle >= 3.14159265f)
            throw new ArgumentOutOfRangeException(nameof(angle), "The field of view must lie between 0 and pi.");
        float height = 1 / MathF.Tan(angle * 0.5f);
        return new(height / aspect, height);
    }
}
