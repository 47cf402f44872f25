#include "speaker.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <math.h>

enum { SAMPLE_RATE = 22050, SAMPLES = SAMPLE_RATE / 6 };

static SDL_AudioDeviceID device;

void speaker_open(void)
{
    SDL_AudioSpec format = {.freq = SAMPLE_RATE, .format = AUDIO_F32SYS, .channels = 1, .samples = 512};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        device = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
    SDL_PauseAudioDevice(device, 0);
}

/* It cuts off the last one. */
static void beep(float hertz)
{
    static float wave[SAMPLES];
    for (int i = 0; i < SAMPLES; i++)
        wave[i] =
            0.15f * (1 - (float)i / (float)SAMPLES) * sinf(6.2832f * hertz * (float)i / (float)SAMPLE_RATE);
    SDL_ClearQueuedAudio(device);
    SDL_QueueAudio(device, wave, sizeof wave);
}

void speaker_play(const ArcadeSpeaker *speaker)
{
    static const float pitches[ArcadeNoise_Count] = {[ARCADE_NOISE_NOVA] = 165,
                                                     [ARCADE_NOISE_HULL] = 220,
                                                     [ARCADE_NOISE_GIANT] = 440,
                                                     [ARCADE_NOISE_WAVE] = 660};
    static ArcadeSpeaker played;
    for (int noise = 0; device && noise < ArcadeNoise_Count; noise++) {
        if (speaker->counts[noise] != played.counts[noise])
            beep(pitches[noise]);
    }
    played = *speaker;
}
