id: travel-platform
extends: travel
platform: {}
