id: parcels-platform
extends: parcels
platform: {}
