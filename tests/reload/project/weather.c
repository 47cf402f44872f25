#include "weather.weft.h"

WEATHER_SYSTEM(Blow, it)
{
    it.wind->speed += 1;
}
