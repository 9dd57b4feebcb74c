// Referenced by the refusals, and left out of their folder.
public static class Absent
{
    public static int Answer() => 42;
}
