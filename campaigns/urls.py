from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from campaigns import characters, views
from campaigns.limits import rate_limited

CHARACTERS = "campaigns/<uuid:campaign_id>/characters"

urlpatterns = [
    path("signup/", views.sign_up, name="sign-up"),
    path("login/", rate_limited("log-ins")(LoginView.as_view(template_name="campaigns/login.html")), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("join/<slug:token>/", views.join, name="join"),
    path("campaigns/new/", views.new_campaign, name="new-campaign"),
    path("campaigns/<uuid:campaign_id>/invite.svg", views.invite_code, name="invite-code"),
    path(f"{CHARACTERS}/new/", characters.edit, name="new-character"),
    path(f"{CHARACTERS}/ready-made/", characters.take_ready_made, name="take-character"),
    path(f"{CHARACTERS}/<uuid:character_id>/", characters.edit, name="character"),
    path(f"{CHARACTERS}/<uuid:character_id>/delete/", characters.delete, name="delete-character"),
]
