id: shop-platform
extends: shop
platform: {}
