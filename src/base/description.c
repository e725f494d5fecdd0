#include "base/description.h"

const char *feature_name(Feature feature)
{
    static const char *const names[FEATURE_COUNT] = {
#define FEATURE(constant, name) name,
#include "base/features.def"
#undef FEATURE
    };
    return names[feature];
}
