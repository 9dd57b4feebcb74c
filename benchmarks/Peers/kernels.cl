// The twins of Kernels/*.cs, as OpenCL C and as CUDA C++. Neither checks indices.
#ifdef __CUDACC__
#define KERNEL extern "C" __global__ void
#define FUNCTION __device__
#define GLOBAL
#define SHARED __shared__
#define BARRIER() __syncthreads()
#define THREAD_X ((int)threadIdx.x)
#define THREAD_Y ((int)threadIdx.y)
#define BLOCK_X ((int)blockIdx.x)
#define BLOCK_Y ((int)blockIdx.y)
#define INDEX_X ((int)(blockIdx.x * blockDim.x + threadIdx.x))
#define INDEX_Y ((int)(blockIdx.y * blockDim.y + threadIdx.y))
#define THREADS_IN_GRID ((int)(gridDim.x * blockDim.x))
#define atomic_add atomicAdd
#define atomic_add_float atomicAdd
typedef unsigned char uchar;
typedef unsigned int uint;
typedef unsigned long ulong;
#else
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define KERNEL __kernel void
#define FUNCTION static
#define GLOBAL __global
#define SHARED __local
#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE)
#define THREAD_X ((int)get_local_id(0))
#define THREAD_Y ((int)get_local_id(1))
#define BLOCK_X ((int)get_group_id(0))
#define BLOCK_Y ((int)get_group_id(1))
#define INDEX_X ((int)get_global_id(0))
#define INDEX_Y ((int)get_global_id(1))
#define THREADS_IN_GRID ((int)get_global_size(0))

static void atomic_add_float(__global float* cell, float value) {
  int seen = as_int(*cell), expected;
  do {
    expected = seen;
    seen = atomic_cmpxchg((__global int*)cell, expected, as_int(as_float(expected) + value));
  } while (seen != expected);
}
#endif

#define TILE 16
#define THREADS 256

typedef struct {
  float x, y, z, radius;
} Sphere;

typedef struct {
  float x, y, z, velocity_x, velocity_y, velocity_z;
} Particle;

KERNEL Saxpy(int n, float a, GLOBAL const float* x, GLOBAL float* y) {
  int i = INDEX_X;
  if (i < n) y[i] = a * x[i] + y[i];
}

KERNEL Brighten(int n, int amount, GLOBAL const uchar* source, GLOBAL uchar* result) {
  int i = INDEX_X;
  if (i < n) result[i] = (uchar)min(source[i] + amount, 255);
}

FUNCTION float normal(float d) {
  float k = 1.0f / (1.0f + 0.2316419f * fabs(d));
  float series = k * (0.31938153f + k * (-0.35656378f + k * (1.7814779f + k * (-1.821256f + k * 1.3302745f))));
  float tail = 0.3989423f * exp(-0.5f * d * d) * series;
  return d > 0.0f ? 1.0f - tail : tail;
}

KERNEL OptionPrice(int n, GLOBAL const float* spot, GLOBAL const float* strike, GLOBAL const float* years,
                   GLOBAL float* price) {
  const float rate = 0.02f, volatility = 0.3f;
  int i = INDEX_X;
  if (i >= n) return;
  float spread = volatility * sqrt(years[i]);
  float d1 = (log(spot[i] / strike[i]) + (rate + 0.5f * volatility * volatility) * years[i]) / spread;
  price[i] = spot[i] * normal(d1) - strike[i] * exp(-rate * years[i]) * normal(d1 - spread);
}

KERNEL Trig(int n, GLOBAL const double* v, GLOBAL double* result) {
  int i = INDEX_X;
  if (i < n) result[i] = sin(v[i]) * cos(v[i]) + exp(-v[i]);
}

KERNEL Mandelbrot(int width, int height, int max_steps, GLOBAL int* steps) {
  int i = INDEX_X;
  if (i >= width * height) return;
  float cr = -2.0f + 3.0f * (i % width) / width, ci = -1.5f + 3.0f * (i / width) / height;
  float zr = 0, zi = 0;
  int step = 0;
  for (; step < max_steps && zr * zr + zi * zi <= 4.0f; step++) {
    float next = zr * zr - zi * zi + cr;
    zi = 2.0f * zr * zi + ci;
    zr = next;
  }
  steps[i] = step;
}

KERNEL Matmul(int n, GLOBAL const float* a, GLOBAL const float* b, GLOBAL float* c) {
  int i = INDEX_X;
  if (i >= n * n) return;
  int row = i / n, column = i % n;
  float sum = 0;
  for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
  c[i] = sum;
}

KERNEL NBody(int n, GLOBAL const float* x, GLOBAL const float* y, GLOBAL const float* z, GLOBAL float* pull) {
  int i = INDEX_X;
  if (i >= n) return;
  float px = x[i], py = y[i], pz = z[i], ax = 0, ay = 0, az = 0;
  for (int j = 0; j < n; j++) {
    float dx = x[j] - px, dy = y[j] - py, dz = z[j] - pz;
    float inverse = 1.0f / sqrt(dx * dx + dy * dy + dz * dz + 0.01f);
    float cube = inverse * inverse * inverse;
    ax += dx * cube;
    ay += dy * cube;
    az += dz * cube;
  }
  pull[i] = sqrt(ax * ax + ay * ay + az * az);
}

KERNEL Convolution(int side, int radius, GLOBAL const float* weights, GLOBAL const float* image, GLOBAL float* result) {
  int i = INDEX_X;
  if (i >= side * side) return;
  int x = i % side, y = i / side;
  float sum = 0;
  for (int dy = -radius; dy <= radius; dy++) {
    for (int dx = -radius; dx <= radius; dx++) {
      int row = min(max(y + dy, 0), side - 1), column = min(max(x + dx, 0), side - 1);
      sum += weights[(dy + radius) * (2 * radius + 1) + dx + radius] * image[row * side + column];
    }
  }
  result[i] = sum;
}

KERNEL Histogram(int n, GLOBAL const uchar* values, GLOBAL int* bins) {
  int i = INDEX_X;
  if (i < n) atomic_add(&bins[values[i]], 1);
}

KERNEL AtomicSum(int n, GLOBAL const float* values, GLOBAL float* total) {
  int i = INDEX_X;
  if (i < n) atomic_add_float(total, values[i]);
}

KERNEL Heat(int width, int height, GLOBAL const float* now, GLOBAL float* next) {
  int x = INDEX_X, y = INDEX_Y, i = y * width + x;
  if (x >= width || y >= height) return;
  if (x == 0 || y == 0 || x == width - 1 || y == height - 1)
    next[i] = now[i];
  else
    next[i] = now[i] + 0.2f * (now[i - 1] + now[i + 1] + now[i - width] + now[i + width] - 4.0f * now[i]);
}

KERNEL Sobel(int width, int height, GLOBAL const uchar* image, GLOBAL uchar* edges) {
  int x = INDEX_X, y = INDEX_Y;
  if (x == 0 || y == 0 || x >= width - 1 || y >= height - 1) return;
  int i = y * width + x, up = i - width, down = i + width;
  int gx = image[up + 1] - image[up - 1] + 2 * (image[i + 1] - image[i - 1]) + image[down + 1] - image[down - 1];
  int gy = image[down - 1] + 2 * image[down] + image[down + 1] - image[up - 1] - 2 * image[up] - image[up + 1];
  edges[i] = (uchar)min((int)sqrt((float)(gx * gx + gy * gy)), 255);
}

KERNEL RayCast(int width, int height, int count, GLOBAL const Sphere* spheres, GLOBAL float* shades) {
  int x = INDEX_X, y = INDEX_Y;
  if (x >= width || y >= height) return;
  float u = (float)x / width - 0.5f, v = (float)y / height - 0.5f;
  float dz = 1.0f / sqrt(u * u + v * v + 1.0f), dx = u * dz, dy = v * dz;
  float nearest = 1e30f, shade = 0;
  for (int k = 0; k < count; k++) {
    Sphere s = spheres[k];
    float along = s.x * dx + s.y * dy + s.z * dz;
    float inside = along * along + s.radius * s.radius - (s.x * s.x + s.y * s.y + s.z * s.z);
    if (inside <= 0.0f) continue;
    float depth = sqrt(inside);
    if (along - depth < nearest) {
      nearest = along - depth;
      shade = depth / s.radius;
    }
  }
  shades[y * width + x] = shade;
}

FUNCTION uint xorshift(uint state) {
  state ^= state << 13;
  state ^= state >> 17;
  return state ^ (state << 5);
}

KERNEL MonteCarlo(int n, int darts, GLOBAL int* hits) {
  int i = INDEX_X;
  if (i >= n) return;
  uint state = (uint)i * 2654435761u + 1u;
  int inside = 0;
  for (int dart = 0; dart < darts; dart++) {
    state = xorshift(state);
    float x = (int)(state >> 8) / 16777216.0f;
    state = xorshift(state);
    float y = (int)(state >> 8) / 16777216.0f;
    if (x * x + y * y <= 1.0f) inside++;
  }
  hits[i] = inside;
}

KERNEL Hash(int n, int length, GLOBAL const uchar* keys, GLOBAL long* hashes) {
  int i = INDEX_X;
  if (i >= n) return;
  ulong hash = 14695981039346656037ul;
  for (int k = 0; k < length; k++) hash = (hash ^ keys[i * length + k]) * 1099511628211ul;
  hashes[i] = (long)hash;
}

KERNEL SparseProduct(int n, GLOBAL const int* starts, GLOBAL const int* columns, GLOBAL const float* values,
                     GLOBAL const float* x, GLOBAL float* y) {
  int i = INDEX_X;
  if (i >= n) return;
  float sum = 0;
  for (int k = starts[i]; k < starts[i + 1]; k++) sum += values[k] * x[columns[k]];
  y[i] = sum;
}

KERNEL KMeans(int n, int count, int dimensions, GLOBAL const float* points, GLOBAL const float* centres,
              GLOBAL int* nearest) {
  int i = INDEX_X;
  if (i >= n) return;
  float least = 1e30f;
  int best = 0;
  for (int centre = 0; centre < count; centre++) {
    float distance = 0;
    for (int k = 0; k < dimensions; k++) {
      float difference = points[i * dimensions + k] - centres[centre * dimensions + k];
      distance += difference * difference;
    }
    if (distance < least) {
      least = distance;
      best = centre;
    }
  }
  nearest[i] = best;
}

KERNEL BinarySearch(int n, int count, GLOBAL const float* sorted, GLOBAL const float* keys, GLOBAL int* places) {
  int i = INDEX_X;
  if (i >= n) return;
  int low = 0, high = count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (sorted[middle] < keys[i])
      low = middle + 1;
    else
      high = middle;
  }
  places[i] = low;
}

KERNEL Particles(int n, float step, GLOBAL Particle* particles) {
  int i = INDEX_X;
  if (i >= n) return;
  Particle p = particles[i];
  p.velocity_y -= 9.81f * step;
  p.x += p.velocity_x * step;
  p.y += p.velocity_y * step;
  p.z += p.velocity_z * step;
  if (p.y < 0.0f) {
    p.y = -p.y;
    p.velocity_y = -p.velocity_y;
  }
  particles[i] = p;
}

KERNEL GridStride(int n, double scale, GLOBAL const double* a, GLOBAL const double* b, GLOBAL double* c) {
  for (int i = INDEX_X; i < n; i += THREADS_IN_GRID) c[i] = a[i] + scale * b[i];
}

KERNEL Grey(int n, GLOBAL const uchar* colours, GLOBAL uchar* grey) {
  int i = INDEX_X;
  if (i < n) grey[i] = (uchar)((77 * colours[3 * i] + 150 * colours[3 * i + 1] + 29 * colours[3 * i + 2]) >> 8);
}

KERNEL Collatz(int n, GLOBAL int* steps) {
  int i = INDEX_X, count = 0;
  if (i >= n) return;
  for (long value = i + 1; value != 1; count++) value = value % 2 == 0 ? value / 2 : 3 * value + 1;
  steps[i] = count;
}

KERNEL Life(int width, int height, GLOBAL const uchar* now, GLOBAL uchar* next) {
  int x = INDEX_X, y = INDEX_Y, around = 0;
  if (x >= width || y >= height) return;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++) around += now[(y + dy + height) % height * width + (x + dx + width) % width];
  int i = y * width + x;
  next[i] = around == 3 || (around == 4 && now[i] == 1);
}

KERNEL Rotate(int width, int height, GLOBAL const float* image, GLOBAL float* result) {
  int x = INDEX_X, y = INDEX_Y;
  if (x >= width || y >= height) return;
  float dx = x - width / 2, dy = y - height / 2;
  float u = 0.8f * dx - 0.6f * dy + width / 2, v = 0.6f * dx + 0.8f * dy + height / 2;
  if (u < 0.0f || v < 0.0f || u >= width - 1 || v >= height - 1) return;
  int left = (int)u, top = (int)v, i = top * width + left;
  float across = u - left, down = v - top;
  float upper = image[i] + across * (image[i + 1] - image[i]);
  float lower = image[i + width] + across * (image[i + width + 1] - image[i + width]);
  result[y * width + x] = upper + down * (lower - upper);
}

KERNEL Rank(int n, int radius, GLOBAL const int* samples, GLOBAL int* ranks) {
  int i = INDEX_X, below = 0;
  if (i >= n) return;
  for (int k = max(i - radius, 0); k <= min(i + radius, n - 1); k++)
    if (samples[k] < samples[i]) below++;
  ranks[i] = below;
}

KERNEL TiledMatmul(int n, GLOBAL const float* a, GLOBAL const float* b, GLOBAL float* c) {
  SHARED float tile_a[TILE * TILE], tile_b[TILE * TILE];
  int tx = THREAD_X, ty = THREAD_Y, column = INDEX_X, row = INDEX_Y;
  float sum = 0;
  for (int start = 0; start < n; start += TILE) {
    tile_a[ty * TILE + tx] = row < n && start + tx < n ? a[row * n + start + tx] : 0.0f;
    tile_b[ty * TILE + tx] = column < n && start + ty < n ? b[(start + ty) * n + column] : 0.0f;
    BARRIER();
    for (int k = 0; k < TILE; k++) sum += tile_a[ty * TILE + k] * tile_b[k * TILE + tx];
    BARRIER();
  }
  if (row < n && column < n) c[row * n + column] = sum;
}

KERNEL Transpose(int n, GLOBAL const float* source, GLOBAL float* result) {
  SHARED float tile[TILE * (TILE + 1)];
  int tx = THREAD_X, ty = THREAD_Y, left = BLOCK_X * TILE, top = BLOCK_Y * TILE;
  if (left + tx < n && top + ty < n) tile[ty * (TILE + 1) + tx] = source[(top + ty) * n + left + tx];
  BARRIER();
  if (top + tx < n && left + ty < n) result[(left + ty) * n + top + tx] = tile[tx * (TILE + 1) + ty];
}

KERNEL BlockSum(int n, GLOBAL const int* values, GLOBAL int* sums) {
  SHARED int partial[THREADS];
  int i = INDEX_X, t = THREAD_X;
  partial[t] = i < n ? values[i] : 0;
  BARRIER();
  for (int distance = THREADS / 2; distance > 0; distance /= 2) {
    if (t < distance) partial[t] += partial[t + distance];
    BARRIER();
  }
  if (t == 0) sums[BLOCK_X] = partial[0];
}

KERNEL BlockScan(int n, GLOBAL const int* values, GLOBAL int* sums) {
  SHARED int running[THREADS];
  int i = INDEX_X, t = THREAD_X;
  running[t] = i < n ? values[i] : 0;
  for (int distance = 1; distance < THREADS; distance *= 2) {
    BARRIER();
    int earlier = t >= distance ? running[t - distance] : 0;
    BARRIER();
    running[t] += earlier;
  }
  if (i < n) sums[i] = running[t];
}
