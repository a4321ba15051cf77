from django.urls import include, path

from encounters import managing, views

in_encounter = [
    path("", views.encounter, name="encounter"),
    path("combatants/", managing.add_combatants, name="add-combatants"),
    path("characters/<uuid:character_id>/", managing.add_character, name="add-character"),
    path("end/", managing.set_ended, {"ended": True}, name="end-encounter"),
    path("reopen/", managing.set_ended, {"ended": False}, name="reopen-encounter"),
    path("seats/<slug:key>/", views.seat, name="seat"),
    path("seats/<slug:key>/commands/", views.command, name="command"),
    path("seats/<slug:key>/lend/", managing.lend_seat, name="lend-seat"),
    path("seats/<slug:key>/log/", views.log, name="log"),
    path("seats/<slug:key>/others/", views.seat_list, name="seat-list"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/encounters/new/", managing.new, name="new-encounter"),
    path("encounters/<uuid:encounter_id>/", include(in_encounter)),
]
