using Cilica.Corelib;

namespace System;

public static partial class Convert
{
    public static bool ToBoolean(bool x) => x;
    public static bool ToBoolean(sbyte x) => Cast.Nearest<sbyte, bool>(x);
    public static bool ToBoolean(byte x) => Cast.Nearest<byte, bool>(x);
    public static bool ToBoolean(short x) => Cast.Nearest<short, bool>(x);
    public static bool ToBoolean(ushort x) => Cast.Nearest<ushort, bool>(x);
    public static bool ToBoolean(int x) => Cast.Nearest<int, bool>(x);
    public static bool ToBoolean(uint x) => Cast.Nearest<uint, bool>(x);
    public static bool ToBoolean(long x) => Cast.Nearest<long, bool>(x);
    public static bool ToBoolean(ulong x) => Cast.Nearest<ulong, bool>(x);
    public static bool ToBoolean(float x) => Cast.Nearest<float, bool>(x);
    public static bool ToBoolean(double x) => Cast.Nearest<double, bool>(x);

    public static char ToChar(char x) => x;
    public static char ToChar(sbyte x) => Cast.Nearest<sbyte, char>(x);
    public static char ToChar(byte x) => Cast.Nearest<byte, char>(x);
    public static char ToChar(short x) => Cast.Nearest<short, char>(x);
    public static char ToChar(ushort x) => Cast.Nearest<ushort, char>(x);
    public static char ToChar(int x) => Cast.Nearest<int, char>(x);
    public static char ToChar(uint x) => Cast.Nearest<uint, char>(x);
    public static char ToChar(long x) => Cast.Nearest<long, char>(x);
    public static char ToChar(ulong x) => Cast.Nearest<ulong, char>(x);

    public static sbyte ToSByte(bool x) => Cast.Nearest<bool, sbyte>(x);
    public static sbyte ToSByte(char x) => Cast.Nearest<char, sbyte>(x);
    public static sbyte ToSByte(sbyte x) => x;
    public static sbyte ToSByte(byte x) => Cast.Nearest<byte, sbyte>(x);
    public static sbyte ToSByte(short x) => Cast.Nearest<short, sbyte>(x);
    public static sbyte ToSByte(ushort x) => Cast.Nearest<ushort, sbyte>(x);
    public static sbyte ToSByte(int x) => Cast.Nearest<int, sbyte>(x);
    public static sbyte ToSByte(uint x) => Cast.Nearest<uint, sbyte>(x);
    public static sbyte ToSByte(long x) => Cast.Nearest<long, sbyte>(x);
    public static sbyte ToSByte(ulong x) => Cast.Nearest<ulong, sbyte>(x);
    public static sbyte ToSByte(float x) => Cast.Nearest<float, sbyte>(x);
    public static sbyte ToSByte(double x) => Cast.Nearest<double, sbyte>(x);

    public static byte ToByte(bool x) => Cast.Nearest<bool, byte>(x);
    public static byte ToByte(char x) => Cast.Nearest<char, byte>(x);
    public static byte ToByte(sbyte x) => Cast.Nearest<sbyte, byte>(x);
    public static byte ToByte(byte x) => x;
    public static byte ToByte(short x) => Cast.Nearest<short, byte>(x);
    public static byte ToByte(ushort x) => Cast.Nearest<ushort, byte>(x);
    public static byte ToByte(int x) => Cast.Nearest<int, byte>(x);
    public static byte ToByte(uint x) => Cast.Nearest<uint, byte>(x);
    public static byte ToByte(long x) => Cast.Nearest<long, byte>(x);
    public static byte ToByte(ulong x) => Cast.Nearest<ulong, byte>(x);
    public static byte ToByte(float x) => Cast.Nearest<float, byte>(x);
    public static byte ToByte(double x) => Cast.Nearest<double, byte>(x);

    public static short ToInt16(bool x) => Cast.Nearest<bool, short>(x);
    public static short ToInt16(char x) => Cast.Nearest<char, short>(x);
    public static short ToInt16(sbyte x) => Cast.Nearest<sbyte, short>(x);
    public static short ToInt16(byte x) => Cast.Nearest<byte, short>(x);
    public static short ToInt16(short x) => x;
    public static short ToInt16(ushort x) => Cast.Nearest<ushort, short>(x);
    public static short ToInt16(int x) => Cast.Nearest<int, short>(x);
    public static short ToInt16(uint x) => Cast.Nearest<uint, short>(x);
    public static short ToInt16(long x) => Cast.Nearest<long, short>(x);
    public static short ToInt16(ulong x) => Cast.Nearest<ulong, short>(x);
    public static short ToInt16(float x) => Cast.Nearest<float, short>(x);
    public static short ToInt16(double x) => Cast.Nearest<double, short>(x);

    public static ushort ToUInt16(bool x) => Cast.Nearest<bool, ushort>(x);
    public static ushort ToUInt16(char x) => Cast.Nearest<char, ushort>(x);
    public static ushort ToUInt16(sbyte x) => Cast.Nearest<sbyte, ushort>(x);
    public static ushort ToUInt16(byte x) => Cast.Nearest<byte, ushort>(x);
    public static ushort ToUInt16(short x) => Cast.Nearest<short, ushort>(x);
    public static ushort ToUInt16(ushort x) => x;
    public static ushort ToUInt16(int x) => Cast.Nearest<int, ushort>(x);
    public static ushort ToUInt16(uint x) => Cast.Nearest<uint, ushort>(x);
    public static ushort ToUInt16(long x) => Cast.Nearest<long, ushort>(x);
    public static ushort ToUInt16(ulong x) => Cast.Nearest<ulong, ushort>(x);
    public static ushort ToUInt16(float x) => Cast.Nearest<float, ushort>(x);
    public static ushort ToUInt16(double x) => Cast.Nearest<double, ushort>(x);

    public static int ToInt32(bool x) => Cast.Nearest<bool, int>(x);
    public static int ToInt32(char x) => Cast.Nearest<char, int>(x);
    public static int ToInt32(sbyte x) => Cast.Nearest<sbyte, int>(x);
    public static int ToInt32(byte x) => Cast.Nearest<byte, int>(x);
    public static int ToInt32(short x) => Cast.Nearest<short, int>(x);
    public static int ToInt32(ushort x) => Cast.Nearest<ushort, int>(x);
    public static int ToInt32(int x) => x;
    public static int ToInt32(uint x) => Cast.Nearest<uint, int>(x);
    public static int ToInt32(long x) => Cast.Nearest<long, int>(x);
    public static int ToInt32(ulong x) => Cast.Nearest<ulong, int>(x);
    public static int ToInt32(float x) => Cast.Nearest<float, int>(x);
    public static int ToInt32(double x) => Cast.Nearest<double, int>(x);

    public static uint ToUInt32(bool x) => Cast.Nearest<bool, uint>(x);
    public static uint ToUInt32(char x) => Cast.Nearest<char, uint>(x);
    public static uint ToUInt32(sbyte x) => Cast.Nearest<sbyte, uint>(x);
    public static uint ToUInt32(byte x) => Cast.Nearest<byte, uint>(x);
    public static uint ToUInt32(short x) => Cast.Nearest<short, uint>(x);
    public static uint ToUInt32(ushort x) => Cast.Nearest<ushort, uint>(x);
    public static uint ToUInt32(int x) => Cast.Nearest<int, uint>(x);
    public static uint ToUInt32(uint x) => x;
    public static uint ToUInt32(long x) => Cast.Nearest<long, uint>(x);
    public static uint ToUInt32(ulong x) => Cast.Nearest<ulong, uint>(x);
    public static uint ToUInt32(float x) => Cast.Nearest<float, uint>(x);
    public static uint ToUInt32(double x) => Cast.Nearest<double, uint>(x);

    public static long ToInt64(bool x) => Cast.Nearest<bool, long>(x);
    public static long ToInt64(char x) => Cast.Nearest<char, long>(x);
    public static long ToInt64(sbyte x) => Cast.Nearest<sbyte, long>(x);
    public static long ToInt64(byte x) => Cast.Nearest<byte, long>(x);
    public static long ToInt64(short x) => Cast.Nearest<short, long>(x);
    public static long ToInt64(ushort x) => Cast.Nearest<ushort, long>(x);
    public static long ToInt64(int x) => Cast.Nearest<int, long>(x);
    public static long ToInt64(uint x) => Cast.Nearest<uint, long>(x);
    public static long ToInt64(long x) => x;
    public static long ToInt64(ulong x) => Cast.Nearest<ulong, long>(x);
    public static long ToInt64(float x) => Cast.Nearest<float, long>(x);
    public static long ToInt64(double x) => Cast.Nearest<double, long>(x);

    public static ulong ToUInt64(bool x) => Cast.Nearest<bool, ulong>(x);
    public static ulong ToUInt64(char x) => Cast.Nearest<char, ulong>(x);
    public static ulong ToUInt64(sbyte x) => Cast.Nearest<sbyte, ulong>(x);
    public static ulong ToUInt64(byte x) => Cast.Nearest<byte, ulong>(x);
    public static ulong ToUInt64(short x) => Cast.Nearest<short, ulong>(x);
    public static ulong ToUInt64(ushort x) => Cast.Nearest<ushort, ulong>(x);
    public static ulong ToUInt64(int x) => Cast.Nearest<int, ulong>(x);
    public static ulong ToUInt64(uint x) => Cast.Nearest<uint, ulong>(x);
    public static ulong ToUInt64(long x) => Cast.Nearest<long, ulong>(x);
    public static ulong ToUInt64(ulong x) => x;
    public static ulong ToUInt64(float x) => Cast.Nearest<float, ulong>(x);
    public static ulong ToUInt64(double x) => Cast.Nearest<double, ulong>(x);

    public static float ToSingle(bool x) => Cast.Nearest<bool, float>(x);
    public static float ToSingle(sbyte x) => Cast.Nearest<sbyte, float>(x);
    public static float ToSingle(byte x) => Cast.Nearest<byte, float>(x);
    public static float ToSingle(short x) => Cast.Nearest<short, float>(x);
    public static float ToSingle(ushort x) => Cast.Nearest<ushort, float>(x);
    public static float ToSingle(int x) => Cast.Nearest<int, float>(x);
    public static float ToSingle(uint x) => Cast.Nearest<uint, float>(x);
    public static float ToSingle(long x) => Cast.Nearest<long, float>(x);
    public static float ToSingle(ulong x) => Cast.Nearest<ulong, float>(x);
    public static float ToSingle(float x) => x;
    public static float ToSingle(double x) => Cast.Nearest<double, float>(x);

    public static double ToDouble(bool x) => Cast.Nearest<bool, double>(x);
    public static double ToDouble(sbyte x) => Cast.Nearest<sbyte, double>(x);
    public static double ToDouble(byte x) => Cast.Nearest<byte, double>(x);
    public static double ToDouble(short x) => Cast.Nearest<short, double>(x);
    public static double ToDouble(ushort x) => Cast.Nearest<ushort, double>(x);
    public static double ToDouble(int x) => Cast.Nearest<int, double>(x);
    public static double ToDouble(uint x) => Cast.Nearest<uint, double>(x);
    public static double ToDouble(long x) => Cast.Nearest<long, double>(x);
    public static double ToDouble(ulong x) => Cast.Nearest<ulong, double>(x);
    public static double ToDouble(float x) => Cast.Nearest<float, double>(x);
    public static double ToDouble(double x) => x;
}
