#ifndef LIBRARIES_H
#define LIBRARIES_H

/* 1 at the first call, 2 at the second, and so on. */
int count_call(void);
int spare(void);

/* A real window on Windows, and a stand-in elsewhere. */
void *window_open(void);
int window_is_open(void *window);

#endif
