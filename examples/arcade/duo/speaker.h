/* Beeps, through SDL. With no device for sound it is silent. */
#ifndef ARCADE_SPEAKER_H
#define ARCADE_SPEAKER_H

#include "arcade.weft.h"

void speaker_open(void);

/* Plays each noise whose count has risen since the last call. */
void speaker_play(const ArcadeSpeaker *speaker);

#endif
