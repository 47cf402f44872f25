/* Types as another library would declare them. */
#ifndef FOREIGN_H
#define FOREIGN_H

typedef struct Vector2 {
    float x;
    float y;
} Vector2;

struct Texture;

#endif
