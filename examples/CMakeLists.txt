add_subdirectory(mandelbrot)
add_subdirectory(c)
