from django.urls import path

from dashboard import demo, views

urlpatterns = [
    path("", views.front, name="front"),
    path("credits/", views.credits_page, name="credits"),
    path("demo/", demo.start, name="demo"),
    path("demo/<str:token>/", demo.take_seat, name="demo-seat"),
    path("campaigns/<uuid:campaign_id>/", views.campaign_home, name="campaign"),
    path("campaigns/<uuid:campaign_id>/settings/", views.campaign_settings, name="campaign-settings"),
]
