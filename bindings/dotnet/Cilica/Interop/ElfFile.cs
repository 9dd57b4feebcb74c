namespace Cilica.Interop;

/// <summary>What the header of a Linux program or library says about it.</summary>
internal sealed class ElfFile(Processor processor, bool isCutShort)
{
    public Processor Processor => processor;

    public bool IsCutShort => isCutShort;

    public static ElfFile Read(string path)
    {
        using var file = new BinaryReader(File.OpenRead(path));
        byte[] header = file.ReadBytes(64);
        if (header.Length < 64 || BitConverter.ToUInt32(header, 0) != 0x464C457F)
            throw new InvalidDataException("it is not a Linux library");

        // The table of sections comes last.
        bool isWide = header[4] == 2;
        long table = isWide ? BitConverter.ToInt64(header, 40) : BitConverter.ToUInt32(header, 32);
        int sizes = isWide ? 58 : 46;
        long end = table + (long)BitConverter.ToUInt16(header, sizes) * BitConverter.ToUInt16(header, sizes + 2);
        return new ElfFile((Processor)BitConverter.ToUInt16(header, 18), end > file.BaseStream.Length);
    }
}

/// <summary>Numbered as in ELF, and named as in NuGet's runtime identifiers.</summary>
internal enum Processor
{
    X86 = 3,
    Arm = 40,
    X64 = 62,
    Arm64 = 183,
}
