public static class Helpers
{
    public static float Scale(float factor, float value) => factor * value;
}
