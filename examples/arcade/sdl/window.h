/* Opening and closing the display on SDL. What fails says why on stderr. */
#ifndef ARCADE_WINDOW_H
#define ARCADE_WINDOW_H

#include <stdbool.h>

/* Whether this machine can show a window. */
bool window_possible(void);

bool window_open(int width, int height);

/* Names the window, and fits it into a quarter of the screen. They are counted from 0, row by row. */
void window_arrange(const char *title, int quarter);

/* In place of a window: a picture in memory, which window_write_picture saves as a BMP file. */
bool window_open_picture(int width, int height);
bool window_write_picture(const char *path);

void window_close(void);

#endif
